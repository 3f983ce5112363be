import type { Advice } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { showQueue } from "../state/navigation.js";
import { figure } from "../wording.js";

export const AdviceText = ({ advice: { sentences, sample } }: { advice: Advice }) => (
  <div className="advice">
    <ul>
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
    {sample.length > 0 && (
      <Button onClick={() => showQueue({ sample })}>Read a random sample of {sample.length}</Button>
    )}
  </div>
);

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [560, 230, 44, 16, 12, 40];

/** Round numbers from 0 to at least `most`. */
function ticksTo(most: number): number[] {
  const rough = Math.max(1, most / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, index) => index * step);
}

/** Requirements found against candidates read, and the range in which reading all the rest would end. */
export function FoundChart({ advice: { curve, remaining, unread } }: { advice: Advice }) {
  const [read, found] = [curve.length, curve.at(-1) ?? 0];
  if (read === 0) return <p className="chart blank-chart muted">The curve begins with your first decision.</p>;
  const ahead =
    remaining && unread > 0 ? { at: read + unread, low: found + remaining.low, high: found + remaining.high } : null;
  const [across, up] = [ticksTo(ahead?.at ?? read), ticksTo(ahead?.high ?? found)];
  const x = (count: number): number => LEFT + (count / (across.at(-1) ?? 1)) * (WIDTH - LEFT - RIGHT);
  const y = (count: number): number => HEIGHT - BOTTOM - (count / (up.at(-1) ?? 1)) * (HEIGHT - BOTTOM - TOP);
  const points = [0, ...curve].map((count, index) => `${x(index)},${y(count)}`);
  const summary = `${figure(found)} requirements found in ${figure(read)} candidates read`;
  return (
    <svg className="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={summary}>
      {up.map((tick) => (
        <g key={tick}>
          <line x1={LEFT} x2={WIDTH - RIGHT} y1={y(tick)} y2={y(tick)} />
          <text x={LEFT - 8} y={y(tick) + 4} textAnchor="end">
            {figure(tick)}
          </text>
        </g>
      ))}
      {across.map((tick) => (
        <text key={tick} x={x(tick)} y={HEIGHT - BOTTOM + 16} textAnchor="middle">
          {figure(tick)}
        </text>
      ))}
      <text x={(LEFT + WIDTH) / 2} y={HEIGHT - 4} textAnchor="middle">
        Candidates read{ahead && "; shaded, where reading all the rest would probably end"}
      </text>
      {ahead && <polygon points={`${points.at(-1)} ${x(ahead.at)},${y(ahead.high)} ${x(ahead.at)},${y(ahead.low)}`} />}
      <polyline points={points.join(" ")} />
      <circle cx={x(read)} cy={y(found)} r={3.5} />
    </svg>
  );
}
