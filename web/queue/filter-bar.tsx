import { useState } from "react";
import { Button } from "../parts/button.js";
import { type Filters, SHOWS } from "../state/filters.js";
import { useLive } from "../state/live.js";
import { filter, useQueueView } from "../state/queue-view.js";
import { RiskFilters } from "../system/risk-filters.js";

export function FilterBar() {
  const { show, control, search, grouped, sample } = useQueueView(({ filters }) => filters);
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
        <ControlMenu chosen={control} />
      </div>
      <RiskFilters />
      {sample && (
        <div className="notice info spread">
          <p>A random sample of the lower ranks</p>
          <Button className="small" onClick={() => filter({ sample: undefined })}>
            Leave
          </Button>
        </div>
      )}
    </div>
  );
}

/** A browser measures every option of a menu, so the hundreds in this one wait until it is used. */
function ControlMenu({ chosen }: { chosen: string }) {
  const controls = useLive(({ queue }) => queue?.controls) ?? [];
  const [used, setUsed] = useState(false);
  return (
    <select
      aria-label="Control"
      value={chosen}
      onFocus={() => setUsed(true)}
      onPointerEnter={() => setUsed(true)}
      onChange={({ target }) => filter({ control: target.value })}
    >
      <option value="">All controls</option>
      {controls
        .filter(({ id }) => used || id === chosen)
        .map(({ id, title }) => (
          <option key={id} value={id}>
            {id} {title}
          </option>
        ))}
    </select>
  );
}
