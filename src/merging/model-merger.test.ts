import { expect, test } from "vitest";
import { CallFailure } from "../domain/question.js";
import { mergeByModel } from "./model-merger.js";

const LOG = "The portal shall log passwords.";
const BACKUPS = ["Backups shall be encrypted.", "Every backup shall be stored encrypted."];
const TEXTS = [LOG, "Passwords shall be logged by the portal.", ...BACKUPS];

const taskOf = (texts, settled = []) => ({
  controls: [{ id: "A", text: "Protect {data}." }],
  statements: texts.map((text, index) => ({ id: `s${index}`, run: `secret-run-${index % 2}`, control: "A", text })),
  settled,
});

const line = (text, numbers, { unstated = [], ...rest } = {}) => ({
  rewording: text && { text, title: "Title", rationale: "Why.", verification: "Test." },
  drafts: numbers.map((number) => ({ number, stated: !unstated.includes(number) })),
  lead: numbers[0],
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
    const find = (pattern) => drafts.filter(([, , text]) => pattern.test(text)).map(([, n]) => Number(n));
    return { candidates: reply(find, prompt) };
  };
  return { prompts, prefix: "", room, model: { name: "merger", contextTokens: undefined, ask } };
}

const idsOf = ({ statements }) => statements.map(({ id }) => id).sort();
const members = (groups) => groups.map(idsOf).sort();
const backups = (find) => line("Backups shall be encrypted.", find(/backup/i));
const sensible = (find) => [line("Passwords shall be logged.", find(/password/i)), backups(find)];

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
    details: { title: "Title", reasoning: "Why.", verification: "Test." },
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
  ["cited drafts that do not exist", (find) => [...sensible(find), line("More.", [17])]],
  ["placed no draft", () => []],
])("the text merger takes over from a reply that %s", async (fault, reply) => {
  const { groups, notes } = await mergeByModel(taskOf(TEXTS), judge(reply));
  expect(notes).toEqual([`The merger's reply ${fault}.`, "The text merger placed 4 of 4 statements."]);
  expect(groups.every(({ merger }) => merger === "text")).toBe(true);
  expect(new Set(members(groups).flat()).size).toBe(4);
});

test("a wording that the reply repeats is one candidate", async () => {
  const { groups } = await mergeByModel(
    taskOf(TEXTS),
    judge((find) => [...sensible(find), ...sensible(find)]),
  );
  expect(groups).toHaveLength(2);
});

test("no test on words overrules the model's group", async () => {
  const pair = [
    "The tractor shall prevent guidance from being engaged.",
    "The tractor shall keep guidance disengaged.",
  ];
  const reply = (find) => [line(null, find(/guidance/)), backups(find)];
  const { groups, notes } = await mergeByModel(taskOf([...pair, ...BACKUPS]), judge(reply));
  expect([members(groups)[0], notes]).toEqual([["s0", "s1"], []]);
});

test("a draft that the wording does not wholly state is also a candidate, beside it", async () => {
  const more = "The portal shall log passwords and cargo manifests.";
  const reply = (find) => [line(LOG, find(/password/i), { unstated: find(/cargo/) }), backups(find)];
  const { groups } = await mergeByModel(taskOf([LOG, more, ...BACKUPS]), judge(reply));
  expect(groups.map(({ text }) => text)).toEqual([LOG, BACKUPS[0], more]);
  expect(groups[2].neighbour).toBe(groups[0]);
});

test.each(["Visitors shall wear a badge.", "The portal shall display a banner."])(
  "an unrelated wording is flagged, gets no votes, and leaves its drafts in the queue: %s",
  async (wording) => {
    const reply = (find) => [line(wording, find(/password/i)), backups(find)];
    const { groups, notes } = await mergeByModel(taskOf(TEXTS), judge(reply));
    expect(groups[0]).toMatchObject({ statements: [], flags: [{ kind: "unlike-its-drafts" }] });
    expect(members(groups)).toEqual([[], ["s0"], ["s1"], ["s2", "s3"]]);
    expect(notes).toEqual([expect.stringContaining("little in common")]);
  },
);

test("drafts join a settled candidate, and one that says more also stands beside it", async () => {
  const reply = (find) => [
    line(null, find(/password/i), { joins: "S1", unstated: find(/invoices/) }),
    line(null, find(/backup/i), { joins: "S7" }),
  ];
  const task = taskOf(
    [LOG, "The portal shall log passwords and invoices.", ...BACKUPS],
    [{ id: "A#4", text: "Log passwords.", statements: [] }],
  );
  const { groups, notes } = await mergeByModel(task, judge(reply));
  expect(notes).toEqual([expect.stringContaining("a candidate that does not exist")]);
  expect(groups.map((group) => [idsOf(group), group.joins, group.neighbour])).toEqual([
    [["s0", "s1"], "A#4", undefined],
    [["s2", "s3"], undefined, undefined],
    [["s1"], undefined, "A#4"],
  ]);
});

test("drafts do not vanish into a settled candidate that has nothing in common with them", async () => {
  const reply = (find) => [line(null, find(/password/i), { joins: "S1" }), backups(find)];
  const task = taskOf(TEXTS, [{ id: "A#4", text: "Visitors shall wear a badge.", statements: [] }]);
  const { groups } = await mergeByModel(task, judge(reply));
  expect(groups[0]).toMatchObject({ neighbour: "A#4", flags: [{ kind: "unlike-its-drafts" }] });
  expect(groups.filter(({ joins }) => joins)).toEqual([]);
});

const suffix = (n) => `${"abcdefghij"[n % 10]}${"abcdefghij"[Math.floor(n / 10)]}`;
const MANY = Array.from(
  { length: 100 },
  (_, n) => `${TEXTS[n % 4]} ${"As the harbour rules say. ".repeat(3)}${suffix(n)}`,
);
const joining = (find, prompt) =>
  sensible(find).map((candidate, at) => ({ ...candidate, joins: prompt.includes("<settled>") ? `S${at + 1}` : null }));

test("drafts that exceed the context go in batches that join each other's candidates", async () => {
  const small = judge(joining, 3500);
  const { groups } = await mergeByModel(taskOf(MANY), small);
  expect(small.prompts.length).toBeGreaterThan(2);
  expect(Math.max(...small.prompts.map(({ length }) => length / 4))).toBeLessThan(3500);
  expect(groups.map(({ statements }) => statements.length)).toEqual([50, 50]);
});

test("a batch whose reply is cut off is halved", async () => {
  const brief = judge((find, prompt) => {
    if (find(/./).length > 30) throw new CallFailure("cut-off", "The reply was cut off.");
    return joining(find, prompt);
  });
  const { groups } = await mergeByModel(taskOf(MANY), brief);
  expect(groups.map(({ statements }) => statements.length)).toEqual([50, 50]);
});
