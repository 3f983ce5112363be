import type { Parameter, ParameterValue } from "../../review/parameters.js";
import { joined } from "../../text/plain-text.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";

export const parameterLine = ({ label, value, source }: ParameterValue): string =>
  joined([`[[${label}]]`, value ?? "(no value)", source === "config" && "(from reqfuse.yaml)"], "  ");

export const suggestionLines = ({ suggestions }: ParameterValue, indent: number): OutputLine[] =>
  suggestions.flatMap(({ value, source }) => wrapped(`suggested: ${value} (${source})`, indent).map(dim));

export const parametersView = (parameters: Parameter[]): OutputLine[] =>
  parameters.flatMap((parameter) => [
    bold(parameterLine(parameter)),
    ...suggestionLines(parameter, 2),
    ...(parameter.value === null && parameter.uses.length === 0
      ? [dim("  A placeholder in that control's text, for the Statement of Applicability")]
      : []),
    ...parameter.uses.flatMap(({ candidate, requirement, status, text }) => [
      dim(`  ${joined([candidate, status, requirement], "  ")}`),
      ...wrapped(text, 4),
    ]),
  ]);
