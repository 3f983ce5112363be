// The decisions that record whether a requirement is met.

import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { EVIDENCE_RESULTS } from "../../domain/evidence.js";
import { formatList } from "../../domain/wording.js";
import type { Decision } from "../decision.js";
import type { Fields } from "../decision-fields.js";
import {
  candidatesIn,
  type DecisionKind,
  type OnCandidate,
  recordOf,
  requirementSeen,
  toCandidate,
} from "../decision-kind.js";
import { evidenceKey, evidenceTarget, type RecordedEvidence, replaces, sourceOf } from "../evidence.js";
import { labelOf } from "../ids.js";

const evidenceFields = ({ z, candidate, prose }: Fields) => ({
  ...candidate,
  result: z.enum(EVIDENCE_RESULTS),
  test: prose.optional(),
  link: z
    .url({ protocol: /^https?$/, error: "must be an http or https address" })
    .max(2000)
    .optional(),
  file: z
    .strictObject({ name: prose, sha256: z.string().regex(/^[\da-f]{64}$/, "must be a SHA-256 digest") })
    .optional(),
  /** When the test ran. If an earlier wording stood then, the evidence is for that one. */
  ranAt: z.iso
    .datetime({ offset: true })
    .transform((time) => new Date(time).toISOString())
    .optional(),
});

const WORDING_KINDS = ["accept", "add", "edit", "merge", "lead", "split", "confirm", "parameter"];

const needsOnlyTheWording = (_: unknown, { kind }: Decision): boolean => !WORDING_KINDS.includes(kind);

type Found = Omit<RecordedEvidence, "by" | "at">;

export const evidence: DecisionKind<typeof evidenceFields, OnCandidate & { found: Found }> = {
  fields: evidenceFields,
  isRemark: true,
  check(state, request) {
    const candidate = requirementSeen(state, request);
    const { result, test = null, link = null, file = null, ranAt } = request;
    if (!(test ?? link ?? file)) throw new ReqfuseError("Evidence needs a link, a file or the name of a test.");
    const record = recordOf(state, candidate);
    return {
      ...record,
      found: { result, test, link, file, ranAt, ...evidenceTarget(candidate, record.wording, ranAt) },
    };
  },
  subjects: candidatesIn,
  apply: toCandidate((candidate, { found, by, at }) => {
    candidate.evidence ??= new Map();
    const key = evidenceKey(found);
    const earlier = candidate.evidence.get(key);
    if (earlier && !replaces(found, earlier)) return;
    candidate.evidence.delete(key);
    candidate.evidence.set(key, { ...found, by, at: found.ranAt ?? at });
  }),
  describe: ({ found, ...decision }) =>
    `Recorded for version ${found.version} of ${labelOf(decision)} that ${sourceOf(found)} ${found.result === "skipped" ? "was skipped" : found.result}`,
  independentOf: needsOnlyTheWording,
};

const withdrawFields = ({ candidate, prose }: Fields) => ({
  ...candidate,
  /** The test's name, else the link, else the file's name. */
  source: prose,
});

/** For a test that no longer exists, whose last result would otherwise stand for ever. */
export const withdrawEvidence: DecisionKind<typeof withdrawFields, OnCandidate> = {
  fields: withdrawFields,
  isRemark: true,
  check(state, request) {
    const candidate = requirementSeen(state, request);
    const sources = unique(Array.from(candidate.evidence?.values() ?? [], sourceOf));
    if (sources.includes(request.source)) return recordOf(state, candidate);
    throw new ReqfuseError(
      `${candidate.requirement} has no evidence from "${request.source}". It has: ${formatList(sources) || "none"}.`,
      { code: "not-found", candidate: candidate.id },
    );
  },
  subjects: candidatesIn,
  apply: toCandidate(({ evidence }, { source }) => {
    for (const [key, each] of evidence ?? []) if (sourceOf(each) === source) evidence?.delete(key);
  }),
  describe: (decision) => `Withdrew the evidence from ${decision.source} for ${labelOf(decision)}`,
  independentOf: needsOnlyTheWording,
};
