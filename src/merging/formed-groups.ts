import { unique } from "../domain/collections.js";
import { textKey } from "../text/same-text.js";
import type { Group, Settled } from "./task.js";

/** The groups of a merge so far. Later batches are offered them like settled candidates, under ids that no candidate has. */
export class FormedGroups {
  readonly groups: Group[] = [];
  readonly #settled: Settled[];
  readonly #byId = new Map<string, Group>();
  readonly #byText = new Map<string, Group>();

  constructor(settled: Settled[]) {
    this.#settled = settled;
  }

  targets(): Settled[] {
    const sound = [...this.#byId].filter(([, { flags }]) => !flags);
    return [...this.#settled, ...sound.map(([id, { text, statements }]) => ({ id, text, statements }))];
  }

  /** A group that joins an earlier one, or has its very wording, becomes part of it. */
  add(groups: Group[]): void {
    const homes = new Map<Group | string, Group>(this.#byId);
    for (const group of groups) {
      const earlier = group.joins ? this.#byId.get(group.joins) : this.#byText.get(textKey(group.text));
      if (earlier) {
        earlier.statements = unique([...earlier.statements, ...group.statements]);
        homes.set(group, earlier);
        continue;
      }
      this.groups.push(group);
      if (group.joins) continue;
      this.#byId.set(`new ${this.#byId.size}`, group);
      this.#byText.set(textKey(group.text), group);
    }
    for (const group of groups) if (group.neighbour) group.neighbour = homes.get(group.neighbour) ?? group.neighbour;
  }
}
