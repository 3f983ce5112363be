import { groupBy } from "../domain/collections.js";
import type { ControlAccount, Specification } from "../domain/specification.js";
import { breakdown, formatCount, plural } from "../domain/wording.js";
import { catalogName, statusLabel } from "./control-record.js";
import { type Trace, tracesOf } from "./trace.js";

/** One catalogue, and the status of its controls. */
export interface CatalogCoverage {
  /** Short, and unique in the project. */
  name: string;
  title: string;
  traces: Trace[];
  /** Such as "4 of its 287 controls were considered: 3 covered, 1 open. The other 283 were not." */
  figures: string;
  notConsidered: string[];
}

function figuresOf(
  controls: ControlAccount[],
  { extract }: Specification,
  listed?: Specification["catalogs"][number],
): string {
  const standings = breakdown(controls.map((control) => statusLabel(control).toLowerCase()));
  const were = (count: number): string => (count === 1 ? "was" : "were");
  if (extract)
    return `These requirements trace to ${formatCount(controls.length)} of its ${listed ? plural(listed.size, "control") : "controls"}.`;
  if (!listed) {
    return `${plural(controls.length, "control")} ${were(controls.length)} considered: ${standings}. The project does not record whether the catalogue has others.`;
  }
  const others = listed.notConsidered.length;
  const considered = listed.size - others;
  const withdrawn = controls.length - considered;
  const also = withdrawn > 0 ? `, and ${formatCount(withdrawn)} that it no longer lists` : "";
  const rest = others > 0 ? ` The other ${formatCount(others)} ${were(others)} not.` : "";
  return `${formatCount(considered)} of its ${plural(listed.size, "control")} ${were(considered)} considered${also}: ${standings}.${rest}`;
}

export function coverageByCatalog(specification: Specification): CatalogCoverage[] {
  const groups = groupBy(tracesOf(specification), ({ control }) => control.catalogName ?? catalogName(control));
  const catalogs = Array.from(groups, ([name, traces]) => {
    const controls = traces.map(({ control }) => control);
    const listed = specification.catalogs.find((catalog) => catalog.name === name);
    const title = controls.map(catalogName).at(-1) || "Untitled catalogue";
    return {
      name,
      title,
      traces,
      figures: figuresOf(controls, specification, listed),
      notConsidered: listed?.notConsidered ?? [],
    };
  });
  const namesakes = groupBy(catalogs, ({ title }) => title);
  return catalogs.map((catalog) =>
    namesakes.get(catalog.title)?.length === 1 ? catalog : { ...catalog, title: `${catalog.title} (${catalog.name})` },
  );
}
