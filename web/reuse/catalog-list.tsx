import type { CatalogCounts } from "../../src/domain/catalog-coverage.js";
import { COVERAGES } from "../../src/domain/specification.js";
import { formatCount } from "../../src/domain/wording.js";
import { Button } from "../parts/button.js";
import { label } from "../wording.js";

interface Props {
  catalogs: CatalogCounts[];
  /** The one whose controls alone are listed. */
  chosen: string | undefined;
  onChoose(name: string | undefined): void;
}

/** Each catalogue's own coverage, where there are several. */
export const CatalogList = ({ catalogs, chosen, onChoose }: Props) =>
  catalogs.length > 1 && (
    <ul className="stack" aria-label="Catalogues">
      {catalogs.map(({ name, title, controls, coverage }) => (
        <li key={name} className="notice spread">
          <p>
            <b>{title}</b> {name !== title && <span className="caption">{name}</span>}
            <br />
            {formatCount(coverage.covered)} of {formatCount(controls)} covered
            {COVERAGES.filter((kind) => kind !== "covered" && coverage[kind] > 0).map(
              (kind) => `, ${formatCount(coverage[kind])} ${label(kind).toLowerCase()}`,
            )}
          </p>
          <Button className="small" onClick={() => onChoose(chosen === name ? undefined : name)}>
            {chosen === name ? "List every catalogue" : `List only ${name}`}
          </Button>
        </li>
      ))}
    </ul>
  );
