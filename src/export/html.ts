import { html } from "hono/html";
import type { Specification } from "../domain/specification.js";
import { standalonePage } from "../text/html-page.js";
import type { OutlineBlock, Paragraph, Span, Table } from "./blocks.js";
import { HTML_STYLE } from "./html-style.js";
import { outlineOf } from "./outline.js";
import { documentName } from "./summary.js";

type Markup = ReturnType<typeof html>;

function inline({ text, mark, link }: Span): Markup {
  if (link) return html`<a href="#${link}">${text}</a>`;
  if (mark === "blank") return html`<mark>[${text}]</mark>`;
  return mark === "strong" ? html`<strong>${text}</strong>` : html`${text}`;
}

function paragraph({ style, spans }: Paragraph): Markup {
  if (style === "quote") return html`<blockquote>${spans.map(inline)}</blockquote>`;
  return html`<p class="${style}">${spans.map(inline)}</p>`;
}

function table({ columns, rows }: Table): Markup {
  const headers = columns.map(({ header, share }) => html`<th scope="col" style="width: ${share}%">${header}</th>`);
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell.map(inline)}</td>`)}</tr>\n`);
  return html`<table>\n<thead><tr>${headers}</tr></thead>\n<tbody>\n${body}</tbody>\n</table>`;
}

function render(block: OutlineBlock): Markup {
  switch (block.kind) {
    case "heading": {
      const tag = `h${block.level + 1}`;
      return html`<${tag}${block.anchor && html` id="${block.anchor}"`}>${block.text}</${tag}>`;
    }
    case "paragraph":
      return paragraph(block);
    case "facts":
      return html`<dl>\n${block.facts.map(({ label, spans }) => html`<dt>${label}</dt><dd>${spans.map(inline)}</dd>\n`)}</dl>`;
    case "table":
      return table(block);
  }
}

/** One file, with no script and nothing to fetch. */
export function writeHtml(specification: Specification): string {
  const { title, subtitle, contents, blocks } = outlineOf(specification);
  const body = html`<header><h1>${title}</h1><p>${subtitle}</p><nav aria-label="Contents">${contents.map(inline)}</nav></header>
<main>
${blocks.map((block) => html`${render(block)}\n`)}</main>`;
  return standalonePage({ title: documentName(specification), style: HTML_STYLE, body });
}
