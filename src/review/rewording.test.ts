import { describe, expect, test } from "vitest";
import { exportedText } from "../../test/support/exported.js";
import { accept, duplicate, refusalOf, reviewOf } from "../../test/support/review-state.js";
import { sampleSpecification } from "../../test/support/specification.js";

const LOG = "The portal shall log every sign-in.";
const NEVER = "The portal need not log anything.";
const edit = (changes) => ({ kind: "edit", candidate: "REQ-001", ...changes });

function implemented() {
  const review = reviewOf({
    "A#1": [
      { text: LOG, title: "Log", verification: "Read the log.", reasoning: "Audits." },
      { text: LOG, title: "Other", verification: "Ask." },
    ],
    "B#1": ["Sign-ins shall be logged."],
  });
  review.decide([
    accept("A#1"),
    duplicate("B#1", "A#1"),
    { kind: "set", candidate: "A#1", implementation: "implemented" },
  ]);
  return review;
}

describe("an edit of a requirement", () => {
  test("is a version in the editor's name, and reopens what rested on the old one", () => {
    const review = implemented();
    review.decide(edit({ text: NEVER }), { by: "Bob" });
    expect(review.requirements()).toMatchObject([
      {
        text: NEVER,
        acceptedBy: "Bob",
        implementation: null,
        controls: ["A"],
        versions: [
          { version: 1, by: "Ann", text: LOG },
          { version: 2, by: "Bob", text: NEVER, sameMeaning: false },
        ],
      },
    ]);
    expect(review.show("B#1").status).toBe("open");
    expect(review.show("A#1").history.map(({ wording }) => wording.text)).toEqual([LOG, expect.anything(), LOG, NEVER]);
  });

  test.each(["md", "html", "csv", "reqif", "oscal"])("shows both versions and authors in %s", async (format) => {
    const review = implemented();
    review.decide(edit({ text: NEVER }), { by: "Bob" });
    const text = await exportedText(
      format,
      sampleSpecification({ requirements: review.requirements(), controls: review.controls() }),
    );
    expect(text).toMatch(/by Ann: “The portal shall log.*by Bob: “The portal need not/s);
  });

  test.each([{ text: LOG.replace(" ", "\n ") }, { text: "Log every sign-in.", sameMeaning: true }, { title: "Logs" }])(
    "by %j reopens nothing",
    (changes) => {
      const review = implemented();
      review.decide(edit(changes));
      expect(review.requirements()).toMatchObject([{ implementation: "implemented", controls: ["A", "B"] }]);
    },
  );

  test("can clear any optional part, for good", () => {
    const review = implemented();
    review.decide([
      edit({ title: null, rationale: "", verification: null }),
      { kind: "lead", candidate: "A#1", statement: "A#1.2" },
    ]);
    expect(review.requirements()).toMatchObject([{ title: null, rationale: null, verification: null }]);
  });

  test("that another has overtaken is refused with both values", () => {
    const review = implemented();
    review.decide(edit({ text: NEVER }), { by: "Bob" });
    expect(refusalOf(() => review.decide(edit({ text: "Mine." }), { seen: 3 }))).toMatchObject({
      code: "conflict",
      fields: {
        candidate: "A#1",
        decisions: [4],
        yours: expect.stringContaining("Mine."),
        theirs: expect.stringContaining(NEVER),
      },
    });
    expect(refusalOf(() => review.decide(accept("A#1", { seenText: LOG }))).fields).toMatchObject({
      yours: LOG,
      theirs: NEVER,
    });
  });
});

test("a new lead changes a requirement only when asked to", () => {
  const review = implemented();
  review.decide({ kind: "lead", candidate: "A#1", statement: "A#1.2" });
  expect(review.requirements()).toMatchObject([{ title: "Log", verification: "Read the log.", rationale: "Audits." }]);
  review.decide({ kind: "lead", candidate: "A#1", statement: "A#1.2", adopt: true }, { by: "Bob" });
  expect(review.requirements()).toMatchObject([{ title: "Other", verification: "Ask.", acceptedBy: "Bob" }]);
});

test("an unread candidate follows its lead, and a split leaves its wording alone", () => {
  const review = reviewOf(
    { "A#1": ["One.", { text: "Two.", title: "Second" }, "Three."] },
    { "A#1": { text: "All.", title: "Merged" } },
  );
  review.decide({ kind: "split", candidate: "A#1", statements: ["A#1.3"] });
  expect(review.show("A#1")).toMatchObject({ text: "All.", title: "Merged" });
  review.decide({ kind: "lead", candidate: "A#1", statement: "A#1.2" });
  expect(review.show("A#1")).toMatchObject({ text: "Two.", title: "Second" });
});

test("every decision has a key of its own and an actor, who must be a person", () => {
  const review = implemented();
  const { log } = review.state.review;
  expect(new Set(log.map(({ key }) => key)).size).toBe(3);
  expect(log[0].actor).toEqual({ kind: "person" });
  expect(() => review.decide(edit({ text: NEVER }), { actor: { kind: "agent" } })).toThrow(/Only a person/);
});

test.each(["reqif", "oscal"])(
  "two copies give their first requirements different identifiers in %s",
  async (format) => {
    const [ours, theirs] = await Promise.all(
      [implemented(), implemented()].map((review) =>
        exportedText(format, sampleSpecification({ requirements: review.requirements(), controls: review.controls() })),
      ),
    );
    const identifier = (text) =>
      /IDENTIFIER="([^"]+)"[^>]*LONG-NAME="REQ-001"|"uuid": "([^"]+)",\s*"control-id"/.exec(text).slice(1);
    expect(identifier(ours)).not.toEqual(identifier(theirs));
  },
);
