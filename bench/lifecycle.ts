// Times what comes before and after the review, at the usual size and at 10 and 100 times that.
import { ageing } from "./lifecycle/ageing.js";
import { lifecycle } from "./lifecycle/project.js";
import { reading } from "./lifecycle/reading.js";
import { printTable, scratchFolder } from "./support/measure.js";

const SCALES = [1, 10, 100];
const SCENARIOS = { "Reading files": reading, "A project": lifecycle, "Versions, and a long text": ageing };

// The projects' consent is not to be stored among the user's own.
process.env.XDG_CONFIG_HOME = scratchFolder();

for (const [title, scenario] of Object.entries(SCENARIOS)) {
  // A first, untimed pass loads the libraries.
  await scenario(1, async (_, work) => work());
  const costs = new Map<string, number[]>();
  for (const scale of SCALES) {
    await scenario(scale, async (name, work) => {
      const start = performance.now();
      const result = await work();
      costs.set(name, [...(costs.get(name) ?? []), performance.now() - start]);
      return result;
    });
  }
  const rows = Array.from(costs, ([name, times]) => [
    name,
    ...times.map((ms) => ms.toFixed(ms < 10 ? 1 : 0)),
    ...times.slice(1).map((ms, index) => `${(ms / (times[index] ?? 0)).toFixed(1)}×`),
  ]);
  printTable(
    `${title}: milliseconds, and growth`,
    ["", ...SCALES.map((scale) => `${scale}×`), "1 to 10", "10 to 100"],
    rows,
  );
}
