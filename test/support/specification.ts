import fc from "fast-check";
import { blanksIn } from "../../src/domain/blanks.js";
import { IMPLEMENTATIONS, PRIORITIES } from "../../src/domain/candidate.js";
import type { Passage } from "../../src/domain/description.js";
import type { ControlAccount, Requirement, Specification } from "../../src/domain/specification.js";
import { EMPTY_SYSTEM_MODEL } from "../../src/domain/system-model.js";
import type { ExportSource } from "../../src/export/formats.js";
import type { Worksheet } from "../../src/worksheet/columns.js";

// The system, its controls and its requirements are all model-written.

const signIn: Passage = {
  id: "a1",
  file: "architecture.md",
  heading: "Access › Staff console",
  text: "Depot staff sign in to the console with a password. Supervisors can open any locker from it, and see the recipient's telephone number.",
};

const pickUp: Passage = {
  id: "b2",
  file: "kiosk.pdf",
  heading: "Collection",
  page: 4,
  text: "The recipient types a six-digit code at the kiosk. The kiosk sends it to the locker service, which releases the door.",
};

export const sampleRequirement = (changes: Partial<Requirement> = {}): Requirement => ({
  id: "REQ-001",
  key: `key of ${changes.id ?? "REQ-001"}`,
  candidate: "8.5#1",
  rationale: null,
  elements: [],
  threats: [],
  severity: null,
  versions: [],
  parameters: {},
  title: "Second factor for supervisors",
  text: "The staff console shall require a second authentication factor before a supervisor opens a locker remotely.",
  controls: ["8.5"],
  priority: "critical",
  owner: "Platform team",
  implementation: "planned",
  verification: "Sign in with a password alone, and confirm that the console refuses to open a locker.",
  passages: [signIn],
  support: { yes: 5, cast: 6 },
  origin: "drafted",
  reference: null,
  acceptedBy: "analyst",
  acceptedAt: "2026-03-02T09:15:00.000Z",
  stale: [],
  blanks: [],
  notes: [],
  prioritySetBy: "analyst",
  priorityReason: null,
  evidence: [],
  verificationStatus: "unverified",
  wordingKeptBy: null,
  ...changes,
});

export const sampleControl = (changes: Partial<ControlAccount> = {}): ControlAccount => ({
  id: "8.5",
  title: "Authentication",
  text: "{users} prove who they are, by means that suit the risk, before they reach {functions}.",
  coverage: "covered",
  reason: null,
  confirmedBy: null,
  ruledApplicableBy: null,
  requirements: ["REQ-001"],
  unread: 0,
  catalog: { title: "Sample controls", version: "2.1" },
  ...changes,
});

const REQUIREMENTS = [
  sampleRequirement({ controls: ["8.5", "AC-2(1)"] }),
  sampleRequirement({
    id: "REQ-002",
    candidate: "8.5#3",
    title: null,
    text: "The locker service shall refuse a kiosk's further codes after [[lockout threshold]] wrong ones in a row.",
    priority: "high",
    owner: null,
    implementation: "partial",
    verification: "Enter wrong codes up to the threshold, and confirm that a right one is then refused.",
    passages: [pickUp],
    support: { yes: 3, cast: 6 },
    blanks: ["lockout threshold"],
    notes: ["Operations will propose a threshold."],
  }),
  sampleRequirement({
    id: "REQ-004",
    candidate: "AC-2(1)#2",
    title: "Leavers lose access",
    text: "The staff console shall disable the account of a member of depot staff on the day that their employment ends.",
    controls: ["AC-2(1)"],
    priority: null,
    implementation: "implemented",
    verification: null,
    passages: [signIn, pickUp],
    support: { yes: 0, cast: 6 },
    origin: "team",
    reference: "SEC-12",
    stale: ["the text of control AC-2(1) changed"],
  }),
];

const untraced = { requirements: [], text: "" };

const CONTROLS = [
  sampleControl({ requirements: ["REQ-001", "REQ-002"], unread: 2 }),
  sampleControl({
    id: "AC-2(1)",
    title: "Account upkeep",
    text: "Accounts are created, changed and closed by {automated means}.",
    requirements: ["REQ-001", "REQ-004"],
  }),
  sampleControl({ ...untraced, id: "8.10", title: "Deletion", coverage: "open", unread: 3 }),
  sampleControl({
    ...untraced,
    id: "8.23",
    title: "Web filtering",
    coverage: "not-applicable",
    reason: "No part of the system browses the web.",
    confirmedBy: "analyst",
  }),
  sampleControl({
    ...untraced,
    id: "8.30",
    title: undefined,
    text: "Development by {suppliers} is supervised.",
    coverage: "not-applicable",
    reason: "The description names no supplier",
  }),
  sampleControl({ ...untraced, id: "8.24", title: "Cryptography", coverage: "failed", reason: "every call timed out" }),
];

/** Has a stale requirement, one with a blank, one with two controls, and a control in every state. */
export const sampleSpecification = (changes: Partial<Specification> = {}): Specification => ({
  format: 1,
  project: "5d1c0a7e9b3f4c26",
  system: {
    title: "Parcel locker network",
    files: ["architecture.md", "kiosk.pdf"],
    version: "9f2c41d07be3a655",
  },
  updatedAt: "2026-03-04T16:40:00.000Z",
  parameters: {},
  baseline: null,
  revisions: [],
  retired: [],
  risks: [],
  requirements: REQUIREMENTS,
  controls: CONTROLS,
  catalogs: [],
  systemModel: EMPTY_SYSTEM_MODEL,
  scopeNotes: [],
  review: { candidates: 12, accepted: 3, rejected: 3, duplicates: 1, deferred: 1, riskAccepted: 0, open: 4, unread: 5 },
  production: {
    runs: ["a", "b"].flatMap((model) =>
      [1, 2, 3].map((run) => ({ id: `${model}${run}`, model: `model-${model}`, configuration: model })),
    ),
    mergers: ["model-a"],
    critics: [],
    method: "uniform",
    statements: 41,
  },
  ...changes,
});

/** A queue whose candidates are the specification's requirements. */
const worksheetOf = ({ project, system, requirements }: Specification): Worksheet => ({
  project,
  revision: 7,
  title: system.title,
  rows: requirements.map(({ candidate, text, controls: [id = ""], support, passages }) => ({
    candidate,
    key: `key of ${candidate}`,
    text,
    control: sampleControl({ id }),
    support,
    passages,
    flags: support.yes > 0 ? [] : [{ kind: "unknown-element", detail: "employment" }],
  })),
});

export const sourceOf = (specification: Specification): ExportSource => ({
  specification: () => specification,
  worksheet: () => worksheetOf(specification),
  weights: () => ({ weights: Object.fromEntries(specification.production.runs.map(({ model }) => [model, 1])) }),
  voteTable: () => ({
    candidates: specification.requirements.map(({ candidate }) => candidate),
    runs: specification.production.runs,
    votes: new Int8Array(specification.requirements.length * specification.production.runs.length),
    labels: new Int8Array(specification.requirements.length),
  }),
});

/** Pieces that mean something in one format or another. */
const AWKWARD = [
  ...["<script>alert(1)</script>", "</td>", "<!--", "]]>", "&amp;", "&", '"', "'", "\\", "$&", "_x0041_"],
  ...["=1+1", "+", "-", "@SUM(A1)", ",", ";", "\t", " ", "    ", "\n", "\r\n", "\n\n", "\u2028"],
  ...["**", "_", "`", "~~", "# ", "> ", "1. ", "1) ", "- ", "---", "===", "|", "![a](b)", "[a]: b", "{{ insert }}"],
  ...["\u0000", "\u001b[2J", "\u009b", "\ud800", "\uffff", "\u202e", "[[time-out]]", "[[", "认证", "🔒", "é", "word"],
];

export const awkwardText = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 6 }).map((pieces) => pieces.join(""));

const CONTROL_IDS = ["8.5", "5.1", "5.10", "AC-2(1)", "V1.2.3", "A 1/b", "=1", "访问", "<i>"];

const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { freq: 3 });
const few = <Value>(value: fc.Arbitrary<Value>) => fc.array(value, { maxLength: 2 });

const anyRequirement = fc.record({
  title: maybe(awkwardText),
  text: awkwardText,
  controls: fc.uniqueArray(fc.constantFrom(...CONTROL_IDS), { minLength: 1, maxLength: 3 }),
  priority: maybe(fc.constantFrom(...PRIORITIES)),
  owner: maybe(awkwardText),
  implementation: maybe(fc.constantFrom(...IMPLEMENTATIONS)),
  verification: maybe(awkwardText),
  passages: few(fc.record({ id: fc.uuid(), file: awkwardText, heading: awkwardText, text: awkwardText })),
  reference: maybe(awkwardText),
  acceptedBy: awkwardText,
  stale: few(awkwardText.map((text) => `changed ${text}`)),
  notes: few(awkwardText),
});

const anyControl = fc.record({
  id: fc.constantFrom(...CONTROL_IDS),
  title: awkwardText,
  text: awkwardText,
  coverage: fc.constantFrom("open" as const, "not-applicable" as const, "failed" as const),
  reason: maybe(awkwardText),
  confirmedBy: maybe(awkwardText),
  catalog: fc.record({ title: awkwardText, version: awkwardText }),
});

/** Any text may be awkward or empty, and a requirement may trace to a control that is no longer selected. */
export const anySpecification: fc.Arbitrary<Specification> = fc
  .record({
    system: fc.record({ title: awkwardText, files: few(awkwardText), version: awkwardText }),
    drafts: fc.array(anyRequirement, { maxLength: 4 }),
    accounts: fc.uniqueArray(anyControl, { selector: ({ id }) => id, maxLength: CONTROL_IDS.length }),
  })
  .map(({ system, drafts, accounts }) => {
    const requirements = drafts.map((draft, index) =>
      sampleRequirement({
        ...draft,
        id: `REQ-00${index + 1}`,
        candidate: `${draft.controls[0]}#${index + 1}`,
        blanks: blanksIn(draft.text),
      }),
    );
    const controls = accounts.map((account) => {
      const traced = requirements.filter(({ controls }) => controls.includes(account.id)).map(({ id }) => id);
      return sampleControl({ ...account, requirements: traced, ...(traced.length > 0 && { coverage: "covered" }) });
    });
    return sampleSpecification({ system, requirements, controls });
  });

/** `size` requirements, ten to a control, each with a wording of its own. */
export function largeSpecification(size: number): Specification {
  const controlOf = (index: number): string => `C-${Math.floor(index / 10)}`;
  const requirements = Array.from({ length: size }, (_, index) =>
    sampleRequirement({
      id: `REQ-${index + 1}`,
      candidate: `${controlOf(index)}#${index}`,
      text: `${sampleRequirement().text} (${index})`,
      controls: [controlOf(index)],
      passages: [{ ...signIn, id: `p${index % 500}`, heading: `Part ${index % 500}` }],
    }),
  );
  const controls = Array.from({ length: Math.ceil(size / 10) }, (_, index) =>
    sampleControl({
      id: controlOf(index * 10),
      requirements: requirements.slice(index * 10, index * 10 + 10).map(({ id }) => id),
    }),
  );
  return sampleSpecification({ requirements, controls });
}
