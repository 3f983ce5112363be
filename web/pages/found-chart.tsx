import { formatCount } from "../../src/domain/wording.js";
import type { Advice } from "../../src/server/api.js";
import { Facts } from "../parts/facts.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [620, 190, 34, 14, 8, 38];

/** Round numbers from 0 to at least `most`. */
function ticksTo(most: number, about: number): number[] {
  const rough = Math.max(1, most / about);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, index) => index * step);
}

/** Requirements found against candidates read. It flattens as fewer new ones turn up. */
export function FoundChart({ advice: { curve, remaining, bestRun } }: { advice: Advice }) {
  const [read, found] = [curve.length, curve.at(-1) ?? 0];
  if (read === 0) return <p className="blank-chart muted">The curve begins with your first decision.</p>;
  const [across, up] = [ticksTo(read, 8), ticksTo(found, 4)];
  const x = (count: number): number => LEFT + (count / (across.at(-1) ?? 1)) * (WIDTH - LEFT - RIGHT);
  const y = (count: number): number => HEIGHT - BOTTOM - (count / (up.at(-1) ?? 1)) * (HEIGHT - BOTTOM - TOP);
  const points = [0, ...curve].map((count, index) => `${x(index)},${y(count)}`).join(" ");
  return (
    <>
      <Facts
        facts={{
          Read: formatCount(read),
          Found: formatCount(found),
          "Likely still to be accepted": remaining && `${formatCount(remaining.low)}–${formatCount(remaining.high)}`,
          "Missed by the best single run": bestRun && formatCount(bestRun.missed),
        }}
      />
      <svg
        className="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label="Requirements found by candidates read"
      >
        {up.map((tick) => (
          <g key={tick}>
            <line x1={LEFT} x2={WIDTH - RIGHT} y1={y(tick)} y2={y(tick)} />
            <text x={LEFT - 8} y={y(tick) + 4} textAnchor="end">
              {tick}
            </text>
          </g>
        ))}
        {across.map((tick) => (
          <text key={tick} x={x(tick)} y={HEIGHT - BOTTOM + 16} textAnchor="middle">
            {tick}
          </text>
        ))}
        <text x={(LEFT + WIDTH) / 2} y={HEIGHT - 4} textAnchor="middle">
          Candidates read
        </text>
        <polygon points={`${points} ${x(read)},${y(0)}`} />
        <polyline points={points} />
        <circle cx={x(read)} cy={y(found)} r={3.5} />
      </svg>
    </>
  );
}
