import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Project } from "../app/project/project.js";
import { byId } from "../domain/collections.js";
import type { QueueItem } from "../ranking/queue.js";
import { remapper } from "../ranking/remap.js";
import type { QueueChange, Row, Sources } from "./api.js";

/** A value, and the tick at which it last changed. */
interface Dated<Value> {
  value: Value;
  tick: number;
}

/** Remembers when each row last changed, so that any tab can be sent only what it lacks. */
export class Feed {
  /** Tells this feed's versions from those of a server that ran before. */
  readonly #epoch = randomUUID().slice(0, 8);
  #tick = 0;
  #source: { project: Project; stamp: string } | undefined;
  #ranking: Pick<QueueChange, "revision" | "order" | "scores"> = { revision: 0, order: [], scores: [] };
  readonly #latest = new Map<string, Dated<Row>>();
  #rows: readonly Dated<Row>[] = [];
  readonly #rowsOf = remapper((item: QueueItem) => this.#dated(item));
  readonly #ticksOf = remapper(({ tick }: Dated<Row>) => tick);
  readonly #idsOf = remapper(({ id }: QueueItem) => id);
  #sources: Dated<Sources> | undefined;

  /** Undefined if `version` is the latest. One that is absent or unknown gets everything. */
  since(project: Project, version: string | undefined): QueueChange | undefined {
    this.#catchUp(project);
    const [epoch, tick] = version?.split(".") ?? [];
    const known = epoch === this.#epoch ? Number(tick) || 0 : 0;
    if (known === this.#tick) return undefined;
    const ticks = this.#ticksOf(this.#rows);
    return {
      version: `${this.#epoch}.${this.#tick}`,
      ...this.#ranking,
      rows: this.#rows.filter((_, row) => (ticks[row] ?? 0) > known).map(({ value }) => value),
      sources: this.#sources && this.#sources.tick > known ? this.#sources.value : undefined,
    };
  }

  #catchUp(project: Project): void {
    // Read before the queue: if another program writes in between, the tab must seem to have seen less, never more.
    const { stamp, revision } = project;
    if (this.#source?.project === project && this.#source.stamp === stamp) return;
    const { unranked, order, scores } = project.ranking();
    const tick = ++this.#tick;
    this.#rows = this.#rowsOf(unranked);
    // A row that leaves and comes back must be sent again.
    if (this.#latest.size > unranked.length) {
      const present = byId(unranked);
      for (const id of this.#latest.keys()) if (!present.has(id)) this.#latest.delete(id);
    }
    const description = project.description();
    // The paths of its files are not sent to the browser.
    const sources = {
      controls: project.controls(),
      description: description ? { ...description, title: project.systemName(), files: undefined } : null,
    };
    if (!isDeepStrictEqual(sources, this.#sources?.value)) this.#sources = { value: sources, tick };
    const ids = this.#idsOf(unranked);
    this.#ranking = {
      revision,
      order: order.map((row) => ids[row] ?? ""),
      scores: order.map((row) => Math.round((scores[row] ?? 0) * 1000) / 1000),
    };
    this.#source = { project, stamp };
  }

  #dated(item: QueueItem): Dated<Row> {
    const old = this.#latest.get(item.id);
    const row = old && sameRow(old.value, item) ? old : { value: rowOf(item), tick: this.#tick };
    this.#latest.set(item.id, row);
    return row;
  }
}

/** Names each field, since copying with a rest pattern is several times slower. */
function rowOf(item: QueueItem): Row {
  const { id, control, controls, text, title, status, section, support, flags, origin, requirement, stale } = item;
  const { related, priority, owner, implementation, elements, threats, severity, isNew, reused, retired } = item;
  // biome-ignore format: a line for each of twenty names would say no more
  return {
    id, control, controls, text, title, status, section, support, flags, origin, requirement, stale,
    related, priority, owner, implementation, elements, threats, severity, isNew, reused, retired,
  };
}

/** Runs on every row after an undo, where a deep comparison of the whole would take several times as long. */
function sameRow(a: Row, b: Row): boolean {
  for (const name in a) {
    const [mine, theirs] = [a[name as keyof Row], b[name as keyof Row]];
    if (
      mine !== theirs &&
      name !== "support" &&
      !(name === "reused" && isDeepStrictEqual(mine, theirs)) &&
      !(Array.isArray(mine) && Array.isArray(theirs) && sameItems(mine, theirs))
    )
      return false;
  }
  return a.support.yes === b.support.yes && a.support.cast === b.support.cast;
}

const sameItems = (a: unknown[], b: unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index] || isDeepStrictEqual(item, b[index]));
