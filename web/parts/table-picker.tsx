import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { RunForm } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";

type Layout = Pick<RunForm, "sheet" | "columns">;

const FIELDS = {
  controls: { id: "Id", text: "Text", title: "Title", family: "Family", guidance: "Guidance" },
  import: { id: "Id", text: "Text", title: "Title", control: "Control", priority: "Priority" },
};

interface Props {
  source: string;
  use: keyof typeof FIELDS;
  layout: Layout;
  /** Whether the table has been refused, so that the user has to choose. */
  needed: boolean;
  onChange(layout: Layout): void;
}

/** The top of a spreadsheet, with pickers for its sheet and columns. Nothing, for a file that is no table. */
export function TablePicker({ source, use, layout, needed, onChange }: Props) {
  const json = { source, use, ...layout };
  const table = useQuery({
    queryKey: ["table", json],
    queryFn: () => ask(api.table.$post({ json })),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  }).data?.table;
  if (!table) return null;
  const { sheets, columns, rows, fields } = table;
  return (
    <details open={needed || layout.columns !== undefined || layout.sheet !== undefined}>
      <summary>Sheet and columns</summary>
      <div className="stack">
        <div className="fields">
          {sheets.length > 1 && (
            <label className="field">
              <span>Sheet</span>
              <select
                value={layout.sheet?.[0] ?? ""}
                onChange={({ target }) => onChange({ sheet: target.value ? [target.value] : [], columns: {} })}
              >
                <option value="">All that fit</option>
                {sheets.map((name) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          )}
          {Object.entries(FIELDS[use]).map(([field, label]) => (
            <label key={field} className="field">
              <span>{label} column</span>
              <select
                value={layout.columns?.[field] ?? fields[field] ?? "?"}
                onChange={({ target }) =>
                  onChange({ ...layout, columns: { ...layout.columns, [field]: target.value } })
                }
              >
                <option value="?" disabled>
                  Not found
                </option>
                {field !== "text" && <option value="">None</option>}
                {columns.map(({ letter, header, name }) => (
                  <option key={letter} value={name}>{`${letter}: ${header}`}</option>
                ))}
              </select>
            </label>
          ))}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <section className="scroller" tabIndex={0} aria-label={`The first rows of ${table.sheet}`}>
          <table className="sheet">
            <thead>
              <tr>
                {columns.map(({ letter, header }) => (
                  <th key={letter}>{`${letter}: ${header}`}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {[...rows.entries()].map(([number, cells]) => (
                <tr key={number}>
                  {columns.map(({ letter }, index) => (
                    <td key={letter}>{cells[index]}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      </div>
    </details>
  );
}
