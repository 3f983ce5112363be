import type { Priority } from "../domain/candidate.js";
import { controlNamed, type State } from "../review/state.js";
import { requireElement, requireThreat } from "../review/system-parts.js";
import type { QueueItem, Ranking } from "./queue.js";

export interface QueueFilter {
  control?: string;
  /** By id or by name. */
  element?: string;
  threat?: string;
  severity?: Priority[];
  status?: QueueItem["status"][];
  minScore?: number;
  top?: number;
  /** Only the random sample that the stopping advice asks for. */
  sample?: boolean;
}

/** Best first. `sampled` has the ids of the sample, if the filter asks for it. */
export function filterQueue(
  state: State,
  { order, itemAt }: Ranking,
  filter: QueueFilter,
  sampled?: string[],
): QueueItem[] {
  const { control, severity, status, minScore = -Infinity, top = Infinity } = filter;
  if (control !== undefined) controlNamed(state, control);
  const element = filter.element && requireElement(state, filter.element).id;
  const threat = filter.threat && requireThreat(state, filter.threat).id;
  const wanted = (item: QueueItem): boolean =>
    item.score >= minScore &&
    (sampled?.includes(item.id) ?? true) &&
    (control === undefined || item.control === control || item.controls.includes(control)) &&
    (!element || item.elements.includes(element)) &&
    (!threat || item.threats.includes(threat)) &&
    (severity?.some((level) => level === item.severity) ?? true) &&
    (status?.includes(item.status) ?? true);
  const items: QueueItem[] = [];
  for (let place = 0; place < order.length && items.length < top; place++) {
    const item = itemAt(place);
    if (wanted(item)) items.push(item);
  }
  return items;
}
