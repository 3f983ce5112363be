import { blankName, blanksIn } from "../../domain/blanks.js";
import { NO_CONTROL } from "../../domain/candidate.js";
import type { Control } from "../../domain/catalog.js";
import { unique } from "../../domain/collections.js";
import type { Statement } from "../../domain/statement.js";
import { ElementIndex, nameKey, type SystemModel } from "../../domain/system-model.js";
import type { Brief } from "../briefing.js";
import { citationsOf, withoutLabels } from "../citations.js";
import type { DraftedRequirement } from "./prompts.js";

/** Turns what a model wrote into statements, and remembers the ids that led nowhere. */
export class StatementReader {
  readonly unknownIds = new Set<string>();
  readonly #controls: Map<string, string>;
  readonly #threats: Map<string, string>;
  readonly #elements: ElementIndex;

  constructor(controls: Control[], system: SystemModel) {
    const index = (parts: { id: string }[]) => new Map(parts.map(({ id }) => [nameKey(id), id]));
    this.#controls = index(controls);
    this.#threats = index(system.threats);
    this.#elements = new ElementIndex(system.elements);
  }

  control(given: string): string | undefined {
    return this.#resolve([given], (id) => this.#controls.get(nameKey(id)))[0];
  }

  read(drafted: DraftedRequirement, brief: Brief): Omit<Statement, "id" | "run"> {
    const [control = NO_CONTROL, ...otherControls] = unique(drafted.controls.flatMap((id) => this.control(id) ?? []));
    const blanks = blanksIn(`${drafted.text} ${drafted.verification}`);
    return {
      control,
      otherControls,
      text: drafted.text.trim(),
      title: drafted.title.trim() || undefined,
      reasoning: withoutLabels(drafted.rationale) || undefined,
      verification: drafted.verification.trim() || undefined,
      elements: this.#resolve(drafted.elements, (name) => this.#elements.find(name)?.id),
      threats: this.#resolve(drafted.threats, (id) => this.#threats.get(nameKey(id))),
      severity: { level: drafted.severity, reason: withoutLabels(drafted.severityReason) },
      suggestions: drafted.blanks
        .map((blank) => ({ ...blank, name: blankName(blank.name.replace(/[[\]]/g, "")) }))
        .filter(({ name, value }) => value.trim() && blanks.includes(name)),
      ...citationsOf(drafted.passages, brief),
    };
  }

  #resolve(given: string[], find: (id: string) => string | undefined): string[] {
    for (const id of given) if (id.trim() && !find(id)) this.unknownIds.add(id);
    return unique(given.flatMap((id) => find(id) ?? []));
  }
}
