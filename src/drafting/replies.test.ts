import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { alteredJson, damaged } from "../../test/support/damage.js";
import { modelledSpecification } from "../../test/support/modelled-specification.js";
import { anyPhrase } from "../../test/support/outline.js";
import { CallFailure } from "../domain/question.js";
import { readReply } from "../models/read-reply.js";
import { Briefing } from "./briefing.js";
import { adaptRequirements } from "./reuse/adapt.js";
import { reword } from "./reword.js";

/** Gives one reply, and to any later question an empty list. */
function modelSaying(reply) {
  const replies = [reply];
  return {
    name: "mock:a",
    contextTokens: 100_000,
    async ask({ schema }) {
      const answer = readReply(replies.shift() ?? '{"adapted": []}', schema);
      if (answer === undefined) throw new CallFailure("call", "The reply cannot be read.");
      return answer;
    },
  };
}

function noneIfUnread(error) {
  if (error instanceof CallFailure) return [];
  throw error;
}

const wrapping = fc.constantFrom(["", ""], ["```json\n", "\n```"], ["<think>{}</think> Here: ", "\nDone."]);
const replyOf = (answer, [before, after]) => before + JSON.stringify(answer) + after;
const anyDamaged = (answers) =>
  answers.map((answer) => JSON.stringify(answer)).chain((json) => fc.oneof(damaged(json), alteredJson(json)));

describe("any reply to a rewording", () => {
  const part = fc.record({ text: anyPhrase, title: anyPhrase, verification: anyPhrase });
  const answers = fc.record({ wordings: fc.array(part, { minLength: 1, maxLength: 4 }) });
  const reworded = (reply, aim) => reword(modelSaying(reply), { text: "Lock it and log it." }, aim);

  it("gives its wordings in order", () =>
    fc.assert(
      fc.asyncProperty(answers, wrapping, async (answer, around) => {
        expect(await reworded(replyOf(answer, around), "split")).toEqual(answer.wordings);
      }),
    ));

  it("gives no empty wording when it is damaged", () =>
    fc.assert(
      fc.asyncProperty(anyDamaged(answers), fc.constantFrom("split", "testable"), async (reply, aim) => {
        const wordings = await reworded(reply, aim).catch(noneIfUnread);
        const isWhole = {
          text: expect.stringMatching(/^\S/),
          title: expect.any(String),
          verification: expect.any(String),
        };
        for (const wording of wordings) expect(wording).toEqual(isWhole);
      }),
    ));
});

describe("any reply to an adaptation", () => {
  const system = modelledSpecification().systemModel;
  const entries = [1, 2, 3].map((n) => ({ candidate: `A#${n}`, text: `Lock door ${n}.`, title: `Door ${n}` }));
  const adapted = (reply) => adaptRequirements({ entries, system }, new Briefing({ passages: [] }), modelSaying(reply));
  const verdict = fc.record({
    entry: fc.integer({ min: 1, max: 3 }),
    reason: anyPhrase,
    fits: fc.boolean(),
    wording: fc.record({
      text: anyPhrase,
      title: fc.option(anyPhrase, { nil: " " }),
      rationale: anyPhrase,
      verification: anyPhrase,
    }),
    elements: fc.subarray(["e1", "back office", "E9"]),
    threats: fc.subarray(["t2", "T9"]),
  });

  it("gives each verdict to the candidate that it numbers, with links only to what the system has", () =>
    fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(verdict, { selector: ({ entry }) => entry, maxLength: 3 }),
        wrapping,
        async (verdicts, around) => {
          const changesIn = ({ entry, wording: { rationale, ...wording }, elements, threats }) => ({
            ...wording,
            title: wording.title.trim() || `Door ${entry}`,
            reasoning: rationale,
            elements: elements.some((name) => name !== "E9") ? ["E1"] : [],
            threats: threats.includes("t2") ? ["T2"] : [],
          });
          expect(await adapted(replyOf({ adapted: verdicts }, around))).toEqual(
            verdicts.map((given) => ({
              candidate: `A#${given.entry}`,
              fits: given.fits,
              reason: given.reason,
              changes: given.fits ? changesIn(given) : {},
            })),
          );
        },
      ),
    ));

  it("names only candidates that were asked about when it is damaged, and empties no wording", () =>
    fc.assert(
      fc.asyncProperty(anyDamaged(fc.record({ adapted: fc.array(verdict, { maxLength: 3 }) })), async (reply) => {
        for (const { candidate, fits, changes } of await adapted(reply).catch(noneIfUnread)) {
          expect(candidate).toMatch(/^A#[123]$/);
          expect(changes).toEqual(fits ? expect.objectContaining({ text: expect.stringMatching(/^\S/) }) : {});
        }
      }),
    ));
});
