import { groupBy } from "./collections.js";
import { COVERAGES, type ControlAccount, type Coverage } from "./specification.js";

export interface CatalogCounts {
  /** Its short name in the project, or its title if only an import named its controls. */
  name: string;
  title: string;
  version: string;
  controls: number;
  coverage: Record<Coverage, number>;
}

export const catalogOf = ({ catalogName, catalog }: ControlAccount): string => catalogName ?? catalog.title;

export const countByCatalog = (controls: ControlAccount[]): CatalogCounts[] =>
  Array.from(groupBy(controls, catalogOf), ([name, own]) => ({
    name,
    ...(own[0] as ControlAccount).catalog,
    controls: own.length,
    coverage: Object.fromEntries(
      COVERAGES.map((coverage) => [coverage, own.filter((control) => control.coverage === coverage).length]),
    ) as CatalogCounts["coverage"],
  }));
