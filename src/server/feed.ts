import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Project } from "../app/project/project.js";
import type { QueueItem } from "../ranking/queue.js";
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
  #rows = new Map<string, Dated<Row>>();
  #sources: Dated<Sources> | undefined;

  /** Undefined if `version` is the latest. One that is absent or unknown gets everything. */
  since(project: Project, version: string | undefined): QueueChange | undefined {
    this.#catchUp(project);
    const [epoch, tick] = version?.split(".") ?? [];
    const known = epoch === this.#epoch ? Number(tick) || 0 : 0;
    if (known === this.#tick) return undefined;
    return {
      version: `${this.#epoch}.${this.#tick}`,
      ...this.#ranking,
      rows: [...this.#rows.values()].filter((row) => row.tick > known).map(({ value }) => value),
      sources: this.#sources && this.#sources.tick > known ? this.#sources.value : undefined,
    };
  }

  #catchUp(project: Project): void {
    // Read before the queue: if another program writes in between, the tab must seem to have seen less, never more.
    const { stamp, revision } = project;
    if (this.#source?.project === project && this.#source.stamp === stamp) return;
    const items = project.queue();
    const tick = ++this.#tick;
    const dated = <Value>(value: Value, old: Dated<Value> | undefined, same: (a: Value, b: Value) => boolean) =>
      old && same(old.value, value) ? old : { value, tick };

    this.#rows = new Map(items.map((item) => [item.id, dated(rowOf(item), this.#rows.get(item.id), sameRow)]));
    const sources = { controls: project.controls(), description: project.description() ?? null };
    this.#sources = dated(sources, this.#sources, isDeepStrictEqual);
    this.#ranking = {
      revision,
      order: items.map(({ id }) => id),
      scores: items.map(({ score }) => Math.round(score * 1000) / 1000),
    };
    this.#source = { project, stamp };
  }
}

const rowOf = ({ rank: _r, score: _s, lead: _l, statements: _m, validity: _v, ...row }: QueueItem): Row => row;

/** Runs on every row after every decision, where a deep comparison would take several times as long. */
function sameRow(a: Row, b: Row): boolean {
  for (const key of Object.keys(a) as (keyof Row)[]) {
    if (a[key] !== b[key] && (typeof a[key] !== "object" || JSON.stringify(a[key]) !== JSON.stringify(b[key])))
      return false;
  }
  return true;
}
