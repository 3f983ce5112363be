import { tagged } from "../../domain/prompt-text.js";
import { roughTokens } from "../../domain/question.js";
import type { Element, SystemModel, Threat } from "../../domain/system-model.js";
import { joined, oneLine } from "../../text/plain-text.js";
import { fitting } from "../room.js";

const elementLine = ({ id, name, otherNames, kind, zone }: Element): string =>
  oneLine(
    `${id}: ${name} (${joined([kind, zone && `in ${zone}`, otherNames.length > 0 && `also called ${otherNames.join(", ")}`], "; ")})`,
  );

export const threatLine = ({ id, title, attacker, entryPoint, consequence, elements, severity }: Threat): string =>
  oneLine(
    `${id}: ${title} (${joined([severity, elements.join(", ")], "; ")}). ${joined([attacker, entryPoint, consequence], " → ")}`,
  );

/** The elements and flows as a prompt shows them. Where they do not fit, the flows go, then elements far from the topic. */
export function renderSystem(
  { elements, flows }: SystemModel,
  tokens: number,
  topic: string,
  { flowIds = false } = {},
): string {
  if (elements.length === 0) return "";
  const lines = elements.map(elementLine);
  const whole = [
    ...lines,
    ...flows.map(({ id, from, to, label }) => oneLine(`${flowIds ? `${id}: ` : ""}${from} → ${to}: ${label}`)),
  ].join("\n");
  return tagged("system", roughTokens(whole) <= tokens ? whole : fitting(lines, tokens, topic).join("\n"));
}

/** The threats by title only, for a call that is to link to them and not to dwell on them. */
export function renderThreatTitles({ threats }: SystemModel, tokens: number, topic: string): string {
  const lines = threats.map(({ id, title }) => oneLine(`${id}: ${title}`));
  return lines.length === 0 ? "" : tagged("threats", fitting(lines, tokens, topic).join("\n"));
}
