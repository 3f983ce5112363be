import { PRIORITIES } from "../../src/domain/candidate.js";
import { optionsOf } from "../dialogs/forms.js";
import { filter, useQueueView } from "../state/queue-view.js";
import { label } from "../wording.js";
import { elementOptions } from "./forms.js";
import { useSystem } from "./query.js";

/** The queue's filters by element, threat and severity. A project with no system model has none. */
export function RiskFilters() {
  const { elements, threats } = useSystem();
  const filters = useQueueView((view) => view.filters);
  if (elements.length + threats.length === 0 && !(filters.element || filters.threat || filters.severity)) return null;
  const menus = [
    ["element", elementOptions(elements)],
    ["threat", threats.map(({ id, title }) => [id, title])],
    ["severity", optionsOf(PRIORITIES)],
  ] as const;
  return (
    <div className="risk-filters">
      {menus.map(([name, options]) => (
        <select
          key={name}
          aria-label={label(name)}
          value={filters[name]}
          onChange={({ target }) => filter({ [name]: target.value })}
        >
          <option value="">{label(name)}…</option>
          {options.map(([id, text]) => (
            <option key={id} value={id}>
              {text}
            </option>
          ))}
          {/* It may have been removed since it was chosen. */}
          {filters[name] && !options.some(([id]) => id === filters[name]) && <option>{filters[name]}</option>}
        </select>
      ))}
    </div>
  );
}
