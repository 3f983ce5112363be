import { expect, test } from "vitest";
import { mergeByModel } from "./model-merger.js";

const LOG = "The portal shall log passwords.";
const TEXTS = [
  LOG,
  "Passwords shall be logged by the portal.",
  "Backups shall be encrypted.",
  "Every backup shall be stored encrypted.",
];

const taskOf = (texts, settled = []) => ({
  control: { id: "A", text: "Protect {data}." },
  statements: texts.map((text, index) => ({ id: `s${index}`, run: `secret-run-${index % 2}`, control: "A", text })),
  settled,
});

const line = (text, drafts, rest = {}) => ({
  text,
  drafts,
  lead: drafts[0],
  joins: null,
  reason: "Fits.",
  hallucination: null,
  validity: 0.8,
  ...rest,
});

/** `reply` is given a function that finds the numbers of the drafts that match a pattern. */
function judge(reply, room = Infinity) {
  const prompts = [];
  const ask = async ({ prompt }) => {
    prompts.push(prompt);
    const drafts = [...prompt.split("<drafts>")[1].matchAll(/^(\d+)\. (.*)$/gm)];
    return {
      candidates: reply(
        (pattern) => drafts.filter(([, , text]) => pattern.test(text)).map(([, n]) => Number(n)),
        prompt,
      ),
    };
  };
  return { prompts, prefix: "", room, model: { name: "merger", contextTokens: undefined, ask } };
}

const members = (groups) => groups.map(({ statements }) => statements.toSorted()).sort();
const sensible = (find) => [
  line("Passwords shall be logged.", find(/password/i)),
  line("Backups shall be encrypted.", find(/backup/i)),
];

test("the model groups, words and judges, and is told nothing by names or order", async () => {
  const [first, second] = [judge(sensible), judge(sensible)];
  const { groups, notes } = await mergeByModel(taskOf(TEXTS), first);
  await mergeByModel(taskOf(TEXTS.toReversed()), second);
  expect(members(groups)).toEqual([
    ["s0", "s1"],
    ["s2", "s3"],
  ]);
  expect(groups[0]).toMatchObject({
    text: "Passwords shall be logged.",
    merger: "model",
    verdict: { by: "merger", validity: 0.8 },
  });
  expect(notes).toEqual([]);
  expect(first.prompts).toEqual(second.prompts);
  expect(first.prompts[0]).not.toContain("secret");
});

test("a bundle goes to each candidate that it states", async () => {
  const { groups } = await mergeByModel(taskOf([...TEXTS, "Log passwords and encrypt backups."]), judge(sensible));
  expect(members(groups)).toEqual([
    ["s0", "s1", "s4"],
    ["s2", "s3", "s4"],
  ]);
});

test.each([
  ["put nearly all drafts in one candidate", (find) => [line("Be secure.", find(/./))]],
  ["repeated itself", (find) => [...sensible(find), ...sensible(find)]],
  ["cited drafts that do not exist", (find) => [...sensible(find), line("More.", [17])]],
  ["placed no draft", () => []],
])("the text merger takes over from a reply that %s", async (fault, reply) => {
  const { groups, notes } = await mergeByModel(taskOf(TEXTS), judge(reply));
  expect(notes).toEqual([`The merger's reply ${fault}.`, "The text merger placed 4 of 4 statements."]);
  expect(groups.every(({ merger }) => merger === "text")).toBe(true);
  expect(new Set(members(groups).flat()).size).toBe(4);
});

test.each([
  [LOG, "The portal shall not log passwords."],
  ["Passwords shall expire after 15 minutes.", "Passwords shall expire after 60 minutes."],
])("the model cannot join %j and %j", async (...pair) => {
  const { groups } = await mergeByModel(taskOf([...pair, ...TEXTS.slice(2)]), judge(sensible));
  expect(members(groups)).toEqual([["s0"], ["s1"], ["s2", "s3"]]);
});

test("new drafts may join a settled candidate", async () => {
  const reply = (find) => [
    line("Logged.", find(/password/i), { joins: "S1" }),
    line("Encrypted.", find(/backup/i), { joins: "S7" }),
  ];
  const { groups } = await mergeByModel(
    taskOf(TEXTS, [{ id: "A#4", text: "Log passwords.", statements: [] }]),
    judge(reply),
  );
  expect(groups.map(({ joins }) => joins)).toEqual(["A#4", undefined]);
});

test("a draft that says more than a decided candidate stays apart, whatever the model says", async () => {
  const texts = [
    "The portal shall log all passwords.",
    "The portal shall log passwords, invoices and cargo manifests.",
    ...TEXTS.slice(2),
  ];
  const reply = (find) => [line("Logged.", find(/password/i), { joins: "S1" }), line("Encrypted.", find(/backup/i))];
  const { groups } = await mergeByModel(
    taskOf(texts, [{ id: "A#4", text: LOG, statements: [], closed: true }]),
    judge(reply),
  );
  expect(groups.slice(0, 2)).toMatchObject([
    { statements: ["s0"], joins: "A#4" },
    { statements: ["s1"], joins: undefined },
  ]);
});

test("drafts that exceed the context go in batches that join each other's candidates", async () => {
  const suffix = (n) => `${"abcdefghij"[n % 10]}${"abcdefghij"[Math.floor(n / 10)]}`;
  const texts = Array.from(
    { length: 100 },
    (_, n) => `${TEXTS[n % 4]} ${"As the harbour rules say. ".repeat(3)}${suffix(n)}`,
  );
  const small = judge(
    (find, prompt) =>
      sensible(find).map((candidate, index) => ({
        ...candidate,
        joins: prompt.includes("<settled>") ? `S${index + 1}` : null,
      })),
    3500,
  );
  const { groups } = await mergeByModel(taskOf(texts), small);
  expect(small.prompts.length).toBeGreaterThan(2);
  expect(Math.max(...small.prompts.map(({ length }) => length / 4))).toBeLessThan(3500);
  expect(groups.map(({ statements }) => statements.length)).toEqual([50, 50]);
});
