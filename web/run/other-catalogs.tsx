import { catalogEntries } from "../../src/domain/catalog-entries.js";
import { formatList } from "../../src/domain/wording.js";
import type { RunForm, Setup } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { change } from "./form.js";

/** Two sheets of one workbook are two catalogues. */
const placeOf = ({ controls = "builtin", sheet = [] }: RunForm): string => JSON.stringify([controls, sheet]);

/** The project's catalogues but the one in the form. Editing one swaps it in, and keeps the edits to the other. */
export function OtherCatalogs({ form, setup }: { form: RunForm; setup: Setup }) {
  const { controls = "builtin", select, catalog, sheet, columns, updates, otherCatalogs = [] } = form;
  const names = new Map(
    catalogEntries(setup.config).map(({ name, source = "builtin", sheet }) => [
      placeOf({ controls: source, sheet }),
      name ?? source,
    ]),
  );
  const others = [...names].filter(([place, name]) => place !== placeOf(form) && name !== updates);
  if (others.length === 0) return null;

  function edit(place: string): void {
    const entry = otherCatalogs.find((other) => placeOf(other) === place);
    change({
      ...{ select: undefined, catalog: undefined, sheet: undefined, columns: undefined, ...entry },
      otherCatalogs: [
        ...otherCatalogs.filter((other) => other !== entry),
        { controls, select, catalog, sheet, columns },
      ],
    });
  }

  // Only the catalogue in the form can be a new one, so that one has to stay there.
  const editable = names.has(placeOf(form))
    ? others.filter(([place]) => otherCatalogs.some((other) => placeOf(other) === place))
    : [];
  return (
    <div className="chips">
      <p className="caption">The project also has {formatList(others.map(([, name]) => name))}.</p>
      {editable.map(([place, name]) => (
        <Button key={place} className="quiet small" onClick={() => edit(place)}>
          Edit {name}
        </Button>
      ))}
    </div>
  );
}
