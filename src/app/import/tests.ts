import { groupBy } from "../../domain/collections.js";
import { EVIDENCE_RESULTS } from "../../domain/evidence.js";
import { formatList, plural } from "../../domain/wording.js";
import { requirementOf } from "../../review/candidate.js";
import type { DecisionRequest } from "../../review/decision.js";
import { evidenceKey, evidenceTarget } from "../../review/evidence.js";
import type { State } from "../../review/state.js";
import { wordingOf } from "../../review/wording.js";
import type { Store } from "../../store/store.js";
import { type DecideOptions, recordDecisions } from "../project/decisions.js";
import { loadState } from "../project/load-state.js";
import type { ImportedRow, Taken } from "./files.js";
import type { ImportedTests, TestResult } from "./readers/imported.js";

export function summaryOfTests({ tests }: ImportedTests): string {
  const naming = tests.filter(({ requirements }) => requirements.length > 0);
  const counts = EVIDENCE_RESULTS.map(
    (result) => `${naming.filter((test) => test.result === result).length} ${result}`,
  );
  return naming.length === 0
    ? `a report of ${plural(tests.length, "test")}, none with a requirement's id, such as REQ-007, in its name.`
    : `a report of ${plural(tests.length, "test")}, ${naming.length} of them named for a requirement: ${counts.join(", ")}.`;
}

/** A report may have one name several times, for each browser or each set of values. One failure is then the result. */
function onePerName(tests: TestResult[]): TestResult[] {
  return [...groupBy(tests, ({ test }) => test).values()].flatMap(
    (same) =>
      same.find(({ result }) => result === "failed") ??
      same.find(({ result }) => result === "passed") ??
      same.slice(0, 1),
  );
}

interface Attachment {
  /** What becomes of the test. */
  outcome: string;
  request?: DecisionRequest;
}

/** Undefined if the id is not that of an accepted requirement. */
function attachmentOf(
  state: State,
  id: string,
  { test, result, ranAt }: TestResult,
  file: ImportedTests["file"],
): Attachment | undefined {
  const candidate = state.review.find(id);
  if (!candidate || requirementOf(candidate) !== id) return undefined;
  const { version, tested } = evidenceTarget(candidate, wordingOf(state, candidate), ranAt);
  const known = candidate.evidence?.get(evidenceKey({ test, link: null, file, tested }));
  if (known?.file?.sha256 === file.sha256) return { outcome: "No change" };
  const earlier = version < candidate.versions.length ? `, for the earlier wording of version ${version}` : "";
  return {
    outcome: `Evidence: ${result}${earlier}`,
    request: { kind: "evidence", candidate: id, test, result, file, ranAt },
  };
}

/** Records each test as evidence for the requirements that its name holds. */
export function attachTests(store: Store, { tests, file }: ImportedTests, decider: DecideOptions): Taken {
  const state = loadState(store);
  const rows: ImportedRow[] = [];
  const requests: DecisionRequest[] = [];
  const unknown = new Set<string>();
  for (const test of onePerName(tests)) {
    for (const id of test.requirements) {
      const attachment = attachmentOf(state, id, test, file);
      if (!attachment) unknown.add(id);
      if (attachment?.request) requests.push(attachment.request);
      rows.push({ id, text: test.test, result: attachment?.outcome ?? "Left out: not an accepted requirement" });
    }
  }
  if (requests.length > 0) recordDecisions(store, state, requests, decider);
  const notes =
    unknown.size > 0
      ? [
          `${file.name} has tests for ${formatList([...unknown])}, but there is no such accepted requirement. They were left out.`,
        ]
      : [];
  return { rows, changed: [], problems: [], notes };
}
