import { PRIORITIES } from "../../domain/candidate.js";
import type { Specification } from "../../domain/specification.js";
import { capitalised, joined } from "../../text/plain-text.js";
import { asSentence } from "../control-record.js";
import { requirementsBy } from "../trace.js";
import { anchorOf, type Content, type OutlineBlock, paragraph, type Span, table } from "./blocks.js";
import { MODEL_WRITTEN } from "./overview.js";
import { requirementLinks } from "./requirements.js";

/** Each threat with what addresses it, the most severe first. */
export function threatsTable({ systemModel, requirements, risks }: Specification): OutlineBlock[] {
  const answersTo = requirementsBy("threats", requirements);
  const accepted = new Set(risks.flatMap(({ on, id }) => (on === "threat" ? id : [])));
  function answer(id: string): Span[] {
    const links = requirementLinks(answersTo(id));
    if (accepted.has(id)) return [...links, { text: `${links.length > 0 ? "\n" : ""}Risk accepted` }];
    const answers: Span[] = links.length > 0 ? links : [{ text: "Unaddressed", mark: "strong" }];
    const isTouched = risks.some(({ threats }) => threats.includes(id));
    return [...answers, { text: isTouched ? "\nLinked to an accepted risk" : "" }];
  }
  const rows = systemModel.threats
    .toSorted((a, b) => PRIORITIES.indexOf(a.severity) - PRIORITIES.indexOf(b.severity))
    .map(({ id, title, attacker, entryPoint, consequence, severity }): Content[] => {
      const story = Object.entries({ Attacker: attacker, Entry: entryPoint, Consequence: consequence }).map(
        ([label, text]) => text && `${label}: ${asSentence(text)}`,
      );
      return [
        [
          { text: `${id} ${title}`, mark: "strong", anchor: anchorOf("threat", id) },
          { text: `\n${joined(story, " ")}` },
        ],
        capitalised(severity),
        answer(id),
      ];
    });
  if (rows.length === 0) return paragraph("No threat is on record.");
  return [
    ...paragraph(`The threats and their severities were ${MODEL_WRITTEN}`),
    ...table({ Threat: 63, Severity: 9, "Addressed by": 28 }, rows),
  ];
}
