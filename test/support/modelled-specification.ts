import type { Baseline } from "../../src/domain/baseline.js";
import type { Requirement, Specification } from "../../src/domain/specification.js";
import type { Element, Threat } from "../../src/domain/system-model.js";
import { sampleRequirement, sampleSpecification } from "./specification.js";

// All of it is model-written.

const element = (id: string, name: string, otherNames: string[] = []): Element => ({
  ...{ id, name, otherNames },
  ...{ kind: "application", zone: "Depot", passages: [] },
});

const threat = (id: string, title: string, elements: string[]): Threat => ({
  ...{ id, title, elements, severity: "high" },
  ...{ attacker: "A thief", entryPoint: "The street", consequence: "Parcels are lost" },
});

const SIGNED = { by: "analyst", at: "2026-03-03T10:00:00.000Z" };

export const BASELINE: Baseline = {
  name: "1.0",
  author: "analyst",
  at: "2026-03-05T09:00:00.000Z",
  summary: "First issue",
  revision: 9,
  counts: { requirements: 3, added: 3, changed: 0, retired: 0 },
  unsettled: { stale: [], blanks: [], unclear: [], uncovered: [], unconfirmed: [], unread: 0 },
  approvals: [{ name: "lead", role: "Security lead", at: "2026-03-06T09:00:00.000Z" }],
};

const DETAILS: Partial<Requirement>[] = [
  {
    ...{ elements: ["E1"], threats: ["T1"], rationale: "A password alone opens every locker." },
    verificationStatus: "verified",
    evidence: [
      {
        ...SIGNED,
        result: "passed",
        test: null,
        link: "https://ci.example/run/7",
        file: null,
        version: 1,
        current: true,
      },
    ],
  },
  { elements: ["E2"], prioritySetBy: null, priorityReason: { text: "Codes are short", source: "model" } },
];

/** The sample as an approved baseline, with a system model, two catalogues, evidence, a risk and a retired requirement. */
export function modelledSpecification(): Specification {
  const { requirements, controls } = sampleSpecification();
  const nist = { catalogName: "nist", sourceId: "ac-2.1", catalog: { title: "Moderate baseline", version: "5" } };
  const house = { catalogName: "house", catalog: { title: "House rules", version: "0123456789abcdef" } };
  return sampleSpecification({
    baseline: BASELINE,
    revisions: [BASELINE],
    parameters: { users: "Depot staff" },
    requirements: requirements.map((requirement, index) => ({ ...requirement, ...DETAILS[index] })),
    controls: controls.map((control) => ({ ...control, ...(control.id === "AC-2(1)" ? nist : house) })),
    catalogs: [
      { name: "house", size: 5, notConsidered: [] },
      { name: "nist", size: 287, notConsidered: Array.from({ length: 286 }, (_, index) => `X-${index + 1}`) },
    ],
    systemModel: {
      elements: [
        element("E1", "Staff console", ["back office"]),
        element("E2", "Locker service"),
        element("E3", "Kiosk"),
      ],
      flows: [
        { id: "F1", from: "E1", to: "E2", label: 'Orders to "open" <now>', passages: [] },
        { id: "F2", from: "E3", to: "E2", label: "Codes", passages: [] },
      ],
      threats: [
        threat("T1", "Stolen password", ["E1"]),
        threat("T2", "Forced door", ["E3"]),
        threat("T3", "Flooding", ["E2"]),
      ],
      questions: [
        { id: "Q1", text: "Where is it hosted?", answer: "In the depot" },
        { id: "Q2", text: "Who may add staff?" },
      ],
    },
    risks: [
      {
        ...{ on: "threat", id: "T2", text: "Forced door", controls: [], threats: ["T2"], ...SIGNED },
        ...{ reason: "Cameras watch the kiosks", owner: "Operations", reviewBy: "2026-03-01" },
      },
    ],
    retired: [
      {
        ...{ id: "REQ-003", key: "k3", title: null, text: sampleRequirement().text.replace("second", "further") },
        ...{ rationale: null, verification: null, reason: "Merged into REQ-001", replacedBy: "REQ-001", ...SIGNED },
      },
    ],
  });
}
