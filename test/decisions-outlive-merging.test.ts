import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { openProject, ReqfuseError } from "../src/index.js";
import { startMockModel } from "./support/mock-model.js";
import { importRows } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const wording = fc
  .tuple(
    fc.constantFrom("The portal", "The gateway", "The portal and the gateway"),
    fc.constantFrom("log", "encrypt", "not log", "log and encrypt"),
    fc.constantFrom("passwords", "manifests", "invoices of agents", "sessions within 15 minutes"),
  )
  .map(([who, verb, what]) => `${who} shall ${verb} ${what}.`);

const addRun = fc.record({
  drafts: fc.array(fc.record({ control: fc.constantFrom("A", "B"), text: wording }), { minLength: 1, maxLength: 5 }),
  byModel: fc.boolean(),
});

const KINDS = ["accept", "reject", "defer", "reopen", "duplicate-of", "edit", "merge", "split", "lead", "add", "undo"];
const decide = fc.record({ kind: fc.constantFrom(...KINDS), first: fc.nat(), second: fc.nat(), text: wording });

function requestOf({ kind, first, second, text }, queue) {
  const { id: candidate, control, statements } = queue[first % queue.length];
  const other = queue[second % queue.length].id;
  const statement = statements[second % statements.length] ?? "none";
  if (kind === "undo") return { kind };
  if (kind === "add") return { kind, control, text };
  const rest = {
    "duplicate-of": { other },
    merge: { other },
    edit: { text },
    split: { statements: [statement] },
    lead: { statement },
  };
  return { kind, candidate, ...rest[kind] };
}

/** A merger that groups at random, shares drafts between candidates, leaves some out and joins whatever is settled. */
function wayward({ prompt, index }) {
  const count = /<drafts>\n(.*)<\/drafts>/s.exec(prompt)[1].trim().split("\n").length;
  const numbers = Array.from({ length: count }, (_, draft) => draft + 1);
  const candidates = [2, 3, 5].map((step) => {
    const drafts = numbers.filter((number) => (number + index) % step === 0);
    const joins = (index + step) % 3 === 0 ? "S1" : null;
    return {
      drafts: drafts.map((number) => ({ number, stated: number % 4 > 0 })),
      lead: drafts[0] ?? 1,
      joins,
      rewording: {
        text: step === 5 ? "Wear a badge." : `The portal shall log ${step}.`,
        title: "",
        rationale: "",
        verification: "",
      },
      reason: "",
      hallucination: null,
      validity: 0.5,
    };
  });
  return { answer: { candidates } };
}

test("whatever runs and decisions follow, what was decided stands and nothing is lost", async () => {
  const mock = await startMockModel({ handler: wayward });
  onTestFinished(mock.close);

  const property = fc.asyncProperty(
    addRun,
    fc.array(fc.oneof(addRun, decide, decide), { minLength: 6, maxLength: 16 }),
    async (opening, steps) => {
      const folder = scratch();
      const statements = [];
      const add = ({ drafts, byModel }) => {
        const run = `run${statements.length}`;
        const rows = drafts.map((draft, index) => ({ id: `${run}.${index}`, run, ...draft }));
        statements.push(...rows.map(({ id }) => id));
        return importRows(folder, rows, { merger: byModel ? mock.spec() : "text" });
      };
      await add(opening);
      const project = await openProject(folder);

      for (const step of steps) {
        const before = project.queue();
        if (step.kind) {
          await project.decide(requestOf(step, before)).catch((error) => expect(error).toBeInstanceOf(ReqfuseError));
        } else {
          const decided = new Set(project.history().flatMap(({ subjects }) => subjects));
          await add(step);
          for (const { id, text, status, lead, requirement, statements: members } of before) {
            // A wording that was flagged as unlike its drafts has none to follow into the next merge.
            if (members.length === 0 && !decided.has(id)) continue;
            const now = project.candidate(id);
            if (!decided.has(id)) continue;
            expect(now).toMatchObject({ id, text, status, lead, requirement });
            expect(now.statements).toEqual(expect.arrayContaining(members));
          }
        }
        const queue = project.queue();
        expect([...new Set(queue.flatMap((item) => item.statements))].sort()).toEqual(statements.toSorted());
        expect(queue.filter(({ lead, statements: members }) => lead !== null && !members.includes(lead))).toEqual([]);
        const requirements = queue.flatMap(({ requirement }) => requirement ?? []);
        expect(new Set(requirements).size).toBe(requirements.length);
      }

      const reopened = await openProject(folder);
      expect(reopened.specification()).toEqual(project.specification());
      for (const open of [project, reopened]) open.close();
    },
  );
  await fc.assert(property, { numRuns: fc.readConfigureGlobal().numRuns / 2 });
}, 600_000);
