import { z } from "zod";
import { type AgentSuggestion, SUGGESTION_LIMITS, SUGGESTION_STATUSES } from "../domain/agent-suggestion.js";
import { EVIDENCE_RESULTS } from "../domain/evidence.js";
import type { Decision, DecisionRequest } from "../review/decision.js";
import { PAGE_INPUT, pageOf, pageSchema } from "./page.js";
import { requirementId, requirementIn } from "./reading-tools.js";
import { suggestionSchema } from "./schemas.js";
import { defineTool, type ToolContext } from "./tool.js";

const prose = z.string().min(1).max(SUGGESTION_LIMITS.characters);
const reason = prose.optional().describe("What you saw, for the person who decides");
const details = {
  title: prose.optional(),
  rationale: prose.optional().describe("Why it is needed"),
  verification: prose.optional().describe("How to test it"),
};

const summaryOf = ({
  id,
  agent,
  status,
  ...change
}: Pick<AgentSuggestion, "id" | "agent" | "status" | "type"> & { requirement?: string }) => ({
  id,
  type: change.type,
  requirement: change.requirement ?? null,
  agent,
  status,
});

async function suggest(
  { reason, ...request }: DecisionRequest<"suggest">["change"] & { reason?: string },
  { project, view, agent }: ToolContext,
) {
  if (request.requirement) requirementIn(await view(), request.requirement);
  const decisions = await project.decide(
    { kind: "suggest", change: request, reason },
    { by: agent, actor: { kind: "agent" } },
  );
  const [{ id, change, by }] = decisions as [Decision<"suggest">];
  return summaryOf({ ...change, id, agent: by, status: "waiting" });
}

export const SUGGESTING_TOOLS = {
  suggest_requirement: defineTool({
    description:
      "Suggest a security requirement that the specification lacks. It has no effect until a person takes it.",
    input: z.strictObject({
      text: prose.describe("One testable sentence, which names the part of the system that must do it"),
      ...details,
      control: z.string().max(500).optional().describe("The id of the catalogue's control that it addresses, if any"),
      reason,
    }),
    output: suggestionSchema,
    suggests: true,
    run: (input, context) => suggest({ type: "requirement", ...input }, context),
  }),
  suggest_rewording: defineTool({
    description:
      "Suggest another wording for parts of a requirement. The current wording applies until a person takes yours.",
    input: z.strictObject({ requirement: requirementId, text: prose.optional(), ...details, reason }),
    output: suggestionSchema,
    suggests: true,
    run: (input, context) => suggest({ type: "rewording", ...input }, context),
  }),
  suggest_evidence: defineTool({
    description:
      "Report a test result for a requirement, with the test's name or a link. It counts only once a person takes it.",
    input: z.strictObject({
      requirement: requirementId,
      result: z.enum(EVIDENCE_RESULTS),
      test: prose.optional().describe("The name of the automated test"),
      link: prose.optional().describe("An http or https address"),
      reason,
    }),
    output: suggestionSchema,
    suggests: true,
    run: (input, context) => suggest({ type: "evidence", ...input }, context),
  }),
  list_suggestions: defineTool({
    description: "Agents' suggestions and their status, oldest first.",
    input: z.strictObject({ status: z.enum(SUGGESTION_STATUSES).optional(), ...PAGE_INPUT }),
    output: pageSchema(suggestionSchema),
    run: async (input, { project }) =>
      pageOf(
        project
          .suggestions()
          .filter(({ status }) => status === (input.status ?? status))
          .map(summaryOf),
        input,
      ),
  }),
};
