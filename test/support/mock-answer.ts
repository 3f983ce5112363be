import { groupBy } from "../../src/domain/collections.js";
import { digest } from "../../src/domain/digest.js";
import type { MockRequest } from "./mock-model.js";

/** Each control draws the first two, and most draw one of the others, so that runs agree in part. */
const RULES = [
  ["Log changes", "The portal shall log every change to"],
  ["Restrict access", "The gateway shall allow only named administrators to reach"],
  ["Encrypt copies", "The backup service shall encrypt each stored copy of"],
  ["Review quarterly", "The security officer shall review and sign off"],
] as const;

const VERDICT = { reason: "The control asks for it.", hallucination: null, validity: 0.9 };

const within = (prompt: string, tag: string): string =>
  new RegExp(`^<${tag}>\\n([^]*?)^</${tag}>`, "m").exec(prompt)?.[1] ?? "";

const listed = (prompt: string, tag: string) =>
  [...within(prompt, tag).matchAll(/^(\d+)\. (.*)$/gm)].map(([, number, text = ""]) => ({
    number: Number(number),
    text,
  }));

export const controlsIn = (prompt: string): string[] =>
  [...prompt.matchAll(/<control id="([^"]*)"/g)].map(([, id = ""]) => id);

/** Digits would look like values to the merger, so a control's subject is a made-up word. */
const wordFor = (id: string): string =>
  digest(id)
    .slice(0, 8)
    .replace(/\d/g, (digit) => "klmnoprstu"[Number(digit)] ?? "");

const ELEMENTS = [
  { name: "Portal", otherNames: ["web portal"], kind: "application", zone: "DMZ", passages: ["P1"] },
  { name: "Records database", otherNames: [], kind: "data store", zone: "Internal", passages: ["P1"] },
  { name: "Administrator", otherNames: [], kind: "role", zone: "Internal", passages: [] },
];

const THREAT = {
  title: "Stolen session",
  attacker: "An outsider",
  entryPoint: "The sign-in page",
  consequence: "Records are read",
  elements: ["E1"],
  severity: "high",
};

/** Which of the rules each viewpoint finds, by how its task begins. */
const FOUND = {
  "Write the security": [0, 1],
  "Work from the threats": [0],
  "Work control by": [0, 2],
  "The list below": [3],
};

function fromViewpoint({ prompt }: MockRequest) {
  const [, rules = []] = Object.entries(FOUND).find(([task]) => prompt.includes(`engineer. ${task}`)) ?? [];
  const titled = Array.from(within(prompt, "controls").matchAll(/^(.+?): /gm), ([, id = ""]) => id);
  return [...controlsIn(prompt), ...titled].flatMap((control) =>
    rules.map((rule) => ({
      text: `${RULES[rule]?.[1]} the ${wordFor(control)} records.`,
      title: RULES[rule]?.[0],
      rationale: "The description names these records.",
      verification: "Inspect the configuration.",
      controls: [control],
      elements: [`E${(rule % 2) + 1}`],
      threats: rule === 0 ? ["T1"] : [],
      passages: ["P1"],
      severity: ["high", "critical", "medium", "medium"][rule],
      severityReason: "The records matter.",
      blanks: [],
    })),
  );
}

function requirements(request: MockRequest) {
  if (request.schema?.properties?.more) return fromViewpoint(request);
  const { prompt, model, body } = request;
  const [control = ""] = controlsIn(prompt);
  const extra = 2 + (Number.parseInt(digest(control, model, body.temperature).slice(0, 4), 16) % 3);
  return RULES.filter((_, index) => index < 2 || index === extra).map(([title, rule]) => ({
    title,
    text: `${rule} the ${wordFor(control)} records.`,
    reasoning: "The description names these records.",
    passages: ["P1"],
    verification: "Inspect the configuration.",
  }));
}

const topicOf = (text: string): string => `${text.split(" ", 5)} ${/(\w+) records\.$/.exec(text)?.[1]}`;

/** Drafts that start with the same words, and are about the same records, are one candidate. */
function candidates({ prompt }: MockRequest) {
  const groups = groupBy(listed(prompt, "drafts"), ({ text }) => topicOf(text));
  return [...groups.values()].map((drafts) => ({
    drafts: drafts.map(({ number }) => ({ number, stated: true })),
    lead: drafts[0]?.number,
    joins: null,
    rewording: null,
    ...VERDICT,
  }));
}

/** By the top-level fields of the product's schemas. */
const FIELDS: Record<string, (request: MockRequest) => unknown> = {
  applicability: () => ({ reason: "The system keeps such records.", applies: true }),
  bindings: () => [{ placeholder: "records", elements: ["the portal"] }],
  requirements,
  transcript: () => "Portal → Ledger: records",
  summary: () => "Nothing of consequence has changed.",
  findings: ({ prompt }) =>
    Array.from(within(prompt, "list").matchAll(/^(\d+)\.\*/gm), ([, entry]) => ({
      entry: Number(entry),
      contradiction: null,
      action: "keep",
      reason: "It still holds.",
      rewording: null,
    })),
  system: () => ({ elements: [], flows: [], threats: [], removed: [] }),
  wordings: ({ prompt }) =>
    JSON.parse(within(prompt, "candidates"))
      .text.replace(/\.$/, "")
      .split(" and shall ")
      .map((part: string, index: number) => ({
        text: `${index > 0 ? "The portal shall " : ""}${part.replace("promptly", "within [[delay]]")}.`,
        title: `Part ${index + 1}`,
        verification: "Try it.",
      })),
  mappings: ({ prompt }) => controlsIn(prompt).map((control) => ({ control, links: [] })),
  adapted: ({ prompt }) =>
    listed(prompt, "list").map(({ number, text }) => ({
      entry: number,
      reason: "This system has the same.",
      fits: true,
      wording: { text, title: "", rationale: "", verification: "" },
      elements: ["E1"],
      threats: [],
    })),
  more: () => false,
  elements: () => ELEMENTS,
  flows: () => [{ from: "Portal", to: "Records database", label: "Queries", passages: ["P1"] }],
  questions: () => ["How long are records kept?"],
  threats: () => [THREAT],
  candidates,
  verdicts: ({ prompt }) => listed(prompt, "candidates").map(({ number }) => ({ candidate: number, ...VERDICT })),
  controls: ({ prompt }) => controlsIn(prompt).map((id) => ({ id, reason: "It has such records.", applies: true })),
};

/** An answer to one of the product's prompts, which depends on nothing but the request. */
export function plausibleAnswer(request: MockRequest): unknown {
  const fields = Object.keys(request.schema?.properties ?? {});
  return Object.fromEntries(fields.map((field) => [field, FIELDS[field]?.(request) ?? null]));
}
