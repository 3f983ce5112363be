import { z } from "zod";
import { renderControl } from "../../domain/catalog.js";
import { tagged } from "../../domain/prompt-text.js";
import type { Chain } from "../chain.js";
import * as step from "./instructions.js";

const applicabilityReply = z.object({ applicability: step.applicabilitySchema });
const bindingsReply = z.object({ bindings: step.bindingsSchema });
const requirementsReply = z.object({ requirements: step.requirementsSchema });

/** One call per step, each shown what the earlier ones found. */
export const staged: Chain = async ({ control, parameters, ask }) => {
  const prompt = (instruction: string, ...found: string[]): string =>
    `${step.ROLE}\n\n${instruction}\n\n${step.IN_JSON}\n\n${found.join("")}${renderControl(control)}`;

  const { applicability } = await ask(prompt(step.APPLICABILITY), applicabilityReply);
  if (!applicability.applies) return { applicability, requirements: [] };

  const reason = `${tagged("applicability", applicability.reason)}\n`;
  const { bindings } = await ask(prompt(step.BINDINGS, reason), bindingsReply);

  const bound = bindings.map(({ placeholder, elements }) => `- ${placeholder}: ${elements.join("; ")}`).join("\n");
  const found = [step.renderParameters(parameters), reason, `${tagged("elements", bound)}\n`];
  const { requirements } = await ask(prompt(step.REQUIREMENTS, ...found), requirementsReply);
  return { applicability, requirements };
};
