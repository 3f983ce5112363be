import { html, raw } from "hono/html";
import type { Evaluation } from "../evaluation/evaluation.js";
import { standalonePage } from "../text/html-page.js";
import { coverageFigure } from "./coverage-figure.js";
import { curvesFigure } from "./curves-figure.js";
import { estimationFigure } from "./estimation-figure.js";
import { agreement, nextRun, robustness, singles, weights } from "./further-tables.js";
import type { Markup } from "./svg.js";
import { globalMetrics, operatingPoints, pairedDifferences, type ReportTable } from "./tables.js";
import { overview } from "./wording.js";

const STYLE = `
body { font: 15px/1.45 Helvetica, Arial, sans-serif; color: #111; background: #fff; max-width: 66rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.6rem; }
h2 { font-size: 1.1rem; margin: 2rem 0 0.5rem; break-after: avoid; }
section, figure { margin: 0; break-inside: avoid; overflow-x: auto; }
svg { max-width: 100%; height: auto; }
table { border-collapse: collapse; border-block: 1.5px solid; font-variant-numeric: tabular-nums; }
thead { border-bottom: 1px solid; }
th, td { padding: 0.2em 0.7em; text-align: right; }
td { white-space: nowrap; }
tbody th { text-align: left; font-weight: normal; overflow-wrap: anywhere; min-width: 5em; }
tbody th[colspan] { font-weight: bold; padding-top: 0.6em; }
section p, figcaption, footer { font-size: 0.87em; color: #444; max-width: 52rem; }
[role=alert] { padding: 0.6em 1em; background: #fbf3de; font-weight: bold; }
footer { margin-top: 2rem; }
@page { margin: 16mm; }
@media print { body { font-size: 9pt; margin: 0; padding: 0; } section, figure { overflow: visible; } }
`;

/** Each figure as an SVG document of its own. */
export const renderFigures = (evaluation: Evaluation): Record<"curves" | "estimation" | "coverage", string> => ({
  curves: curvesFigure(evaluation),
  estimation: estimationFigure(evaluation),
  coverage: coverageFigure(evaluation),
});

function table({ title, header, rows, footnote }: ReportTable): Markup {
  if (rows.length === 0) return html``;
  const row = ([name, ...cells]: string[]): Markup =>
    cells.length === 0
      ? html`<tr><th colspan="${header.length}" scope="rowgroup">${name}</th></tr>\n`
      : html`<tr><th scope="row">${name}</th>${header.slice(1).map((_, at) => html`<td>${cells[at]}</td>`)}</tr>\n`;
  return html`<section><h2>${title}</h2><table>
<thead><tr><td></td>${header.slice(1).map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody></table><p>${footnote}</p></section>\n`;
}

const figure = (title: string, svg: string, caption: string): Markup =>
  html`<figure><h2>${title}</h2>${raw(svg)}<figcaption>${caption}</figcaption></figure>\n`;

const CAPTIONS = {
  curves:
    "Each curve is the mean over the orders of tied candidates. The linear benchmark is the best non-negative weighting " +
    "of configurations that was found, for AP in (a) and (b) and for AUC in (c). It and the pattern oracle see the " +
    "labels, so they are references and not methods. They are not upper bounds: a method that uses more than each " +
    "configuration's votes, or that the search missed, can pass them.",
  estimation:
    "Above, a thin line joins the figures of one replicate (up to 200 are drawn), and the thick one joins their means. " +
    "Below, the paired differences: a half violin for their distribution, a dot for their mean, and a bar from their " +
    "5th to their 95th percentile.",
  coverage:
    "The mean over every choice of that many runs. A curve that still rises says that more runs will find more.",
};

/** One printable page that needs nothing else: it has no script, and fetches nothing. */
export function renderReport(evaluation: Evaluation, { warning }: { warning?: string } = {}): string {
  const figures = renderFigures(evaluation);
  const { notes } = evaluation;
  const body = html`<main>
<h1>Evaluation of the ensemble</h1>
${warning && html`<p role="alert">${warning}</p>`}
<p>${overview(evaluation)}</p>
${notes.length > 0 && html`<ul>${notes.map((note) => html`<li>${note}</li>`)}</ul>`}
${figure("Curves", figures.curves, CAPTIONS.curves)}
${[operatingPoints, globalMetrics, pairedDifferences].map((tableOf) => table(tableOf(evaluation)))}
${figure("Bootstrap", figures.estimation, CAPTIONS.estimation)}
${[robustness, nextRun].map((tableOf) => table(tableOf(evaluation)))}
${figure("Coverage", figures.coverage, CAPTIONS.coverage)}
${[weights, agreement, singles].map((tableOf) => table(tableOf(evaluation)))}
</main>
<footer>Made by reqfuse, following Perez-Acuna, Martín and Yelmo, “Ensembling LLMs for AI-Augmented Cybersecurity Software Requirements Generation”, arXiv:2609.10316.</footer>`;
  return standalonePage({ title: "Evaluation of the ensemble", style: STYLE, body });
}
