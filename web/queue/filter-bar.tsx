import { Button } from "../parts/button.js";
import { filter, useDesk } from "../state/desk.js";
import { type Filters, SHOWS } from "../state/filters.js";
import { useLive } from "../state/live.js";

export function FilterBar() {
  const { show, control, search, grouped, sample } = useDesk(({ filters }) => filters);
  const controls = useLive(({ queue }) => queue?.controls) ?? [];
  return (
    <div className="filters">
      <div className="line">
        <input
          id="search"
          type="search"
          aria-label="Search the queue"
          placeholder="Search (/)"
          value={search}
          onChange={({ target }) => filter({ search: target.value })}
        />
        <div className="segments">
          <Button aria-pressed={!grouped} onClick={() => filter({ grouped: false })}>
            By rank
          </Button>
          <Button aria-pressed={grouped} onClick={() => filter({ grouped: true })}>
            By control
          </Button>
        </div>
      </div>
      <div className="line">
        <select
          aria-label="Show"
          value={show}
          onChange={({ target }) => filter({ show: target.value as Filters["show"] })}
        >
          {Object.entries(SHOWS).map(([value, { name }]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
        <select aria-label="Control" value={control} onChange={({ target }) => filter({ control: target.value })}>
          <option value="">All controls</option>
          {controls.map(({ id, title }) => (
            <option key={id} value={id}>
              {id} {title}
            </option>
          ))}
        </select>
      </div>
      {sample && (
        <div className="notice info spread">
          <p>A random sample of the tail</p>
          <Button className="small" onClick={() => filter({ sample: undefined })}>
            Leave
          </Button>
        </div>
      )}
    </div>
  );
}
