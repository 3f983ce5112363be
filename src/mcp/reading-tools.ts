import { z } from "zod";
import { PRIORITIES } from "../domain/candidate.js";
import { ReqfuseError } from "../domain/errors.js";
import { elementNamed } from "../domain/system-model.js";
import { formatList } from "../domain/wording.js";
import { canonicalId } from "../review/ids.js";
import { joined } from "../text/plain-text.js";
import { relevanceTo } from "../text/search.js";
import type { AgentView } from "./agent-view.js";
import { PAGE_INPUT, pageOf, pageSchema } from "./page.js";
import { elementSchema, questionSchema, requirementDetail, requirementSummary, threatSchema } from "./schemas.js";
import { defineTool } from "./tool.js";

type Requirements = AgentView["requirements"];

const element = z.string().max(500).optional().describe("Only the requirements of this element, by id or name");

export const requirementId = z
  .string()
  .trim()
  .regex(/^[Rr][Ee][Qq]-\d{1,9}$/, "must be an id such as REQ-007")
  .describe("Such as REQ-007");

function forElement<Item extends { elements: { id: string }[] }>(
  items: Item[],
  { elements }: AgentView,
  name?: string,
): Item[] {
  if (!name) return items;
  const wanted = elementNamed(elements, name);
  if (wanted) return items.filter((item) => item.elements.some(({ id }) => id === wanted.id));
  const known = formatList(
    elements.map((each) => each.name),
    30,
  );
  throw new ReqfuseError(`There is no element "${name}". The system has: ${known || "none"}.`, { code: "not-found" });
}

/** Those that share a word with the task, best first. */
function forTask(requirements: Requirements, { elements }: AgentView, task?: string): Requirements {
  if (!task?.trim()) return requirements;
  const names = new Map(elements.map(({ id, name, otherNames }) => [id, [name, ...otherNames].join(" ")]));
  const texts = requirements.map(({ title, text, rationale, verification, elements, threats }) =>
    joined(
      [
        title,
        text,
        rationale,
        verification,
        ...elements.map(({ id }) => names.get(id)),
        ...threats.map(({ name }) => name),
      ],
      " ",
    ),
  );
  const scores = relevanceTo(texts)(task);
  const mentioned = new Set(
    task
      .toUpperCase()
      .match(/[A-Z][A-Z\d_]*-\d+/g)
      ?.map(canonicalId),
  );
  const isMentioned = ({ id, issue }: Requirements[number]): boolean =>
    mentioned.has(id) || mentioned.has(issue?.key ?? "");
  return requirements
    .map((requirement, index) => ({
      requirement,
      score: isMentioned(requirement) ? Number.MAX_VALUE : (scores[index] ?? 0),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ requirement }) => requirement);
}

export function requirementIn({ requirements, retired }: AgentView, given: string): Requirements[number] {
  const id = canonicalId(given);
  const requirement = requirements.find((each) => each.id === id);
  if (requirement) return requirement;
  const ended = retired.find((each) => each.id === id);
  const successor = ended?.replacedBy ? ` ${ended.replacedBy} took its place.` : "";
  throw new ReqfuseError(ended ? `${id} is no longer a requirement.${successor}` : `There is no requirement ${id}.`, {
    code: "not-found",
  });
}

export const READING_TOOLS = {
  list_requirements: defineTool({
    description:
      "The accepted security requirements: all, those of one element of the system, or those relevant to a task. A task is matched by its words, so also look up the elements that it touches.",
    input: z.strictObject({
      element,
      task: z
        .string()
        .max(5000)
        .optional()
        .describe("What you are about to build or change, or its Jira key. The best matches come first"),
      ...PAGE_INPUT,
    }),
    output: pageSchema(requirementSummary),
    async run(input, context) {
      const view = await context.view();
      return pageOf(forTask(forElement(view.requirements, view, input.element), view, input.task), input);
    },
  }),
  get_requirement: defineTool({
    description: "One accepted requirement, with its rationale, how to test it, and the evidence so far.",
    input: z.strictObject({ id: requirementId }),
    output: requirementDetail,
    run: async ({ id }, { view }) => requirementIn(await view(), id),
  }),
  list_elements: defineTool({
    description: "The system's components, users and outside parties, each with the ids of its requirements.",
    input: z.strictObject(PAGE_INPUT),
    output: pageSchema(elementSchema),
    run: async (input, { view }) => pageOf((await view()).elements, input),
  }),
  list_threats: defineTool({
    description: "The threats to the system, most severe first, each with the ids of the requirements that address it.",
    input: z.strictObject({ element, ...PAGE_INPUT }),
    output: pageSchema(threatSchema),
    async run(input, context) {
      const view = await context.view();
      const rank = ({ severity }: AgentView["threats"][number]): number => PRIORITIES.indexOf(severity);
      return pageOf(
        forElement(view.threats, view, input.element).toSorted((a, b) => rank(a) - rank(b)),
        input,
      );
    },
  }),
  list_open_questions: defineTool({
    description: "Unanswered questions about the design that could change a requirement. Do not assume an answer.",
    input: z.strictObject(PAGE_INPUT),
    output: pageSchema(questionSchema),
    run: async (input, { view }) => pageOf((await view()).questions, input),
  }),
};
