import { html, raw } from "hono/html";
import { standalonePage } from "../text/html-page.js";
import {
  contentsOf,
  nameOf,
  type Outline,
  type OutlineBlock,
  type Paragraph,
  type Span,
  type Table,
} from "./document/blocks.js";
import { htmlStyle } from "./html-style.js";

type Markup = ReturnType<typeof html>;

const TAGS = { strong: "strong", quiet: "small", added: "ins", removed: "del" };

function inline({ text, mark, link, anchor }: Span): Markup {
  if (link) return html`<a href="#${link}">${text}</a>`;
  if (mark === "blank") return html`<mark>[${text}]</mark>`;
  const shown = mark ? html`<${TAGS[mark]}>${text}</${TAGS[mark]}>` : html`${text}`;
  return anchor ? html`<a id="${anchor}"></a>${shown}` : shown;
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
      const attributes = [block.anchor && html` id="${block.anchor}"`, block.newPage && html` class="new-page"`];
      return html`<${tag}${attributes}>${block.text}</${tag}>`;
    }
    case "paragraph":
      return paragraph(block);
    case "facts":
      return html`<dl>\n${block.facts.map(({ label, spans }) => html`<dt>${label}</dt><dd>${spans.map(inline)}</dd>\n`)}</dl>`;
    case "table":
      return table(block);
    case "diagram":
      return html`<figure style="max-width: ${Math.round(block.width / 16)}em">${raw(block.svg)}</figure>`;
  }
}

const rendered = (blocks: OutlineBlock[]): Markup[] => blocks.map((block) => html`${render(block)}\n`);

function contents(outline: Outline): Markup {
  const entries = contentsOf(outline).map(
    ({ level, text, anchor }) => html`<li class="level-${level}"><a href="#${anchor}">${text}</a></li>\n`,
  );
  return html`<nav aria-label="Contents"><p class="label">Contents</p><ul>\n${entries}</ul></nav>`;
}

/** One file, with no script and nothing to fetch. */
export function writeHtml(outline: Outline): string {
  const { title, subtitle, version, titlePage, blocks } = outline;
  const body = html`<header${titlePage && html` class="title-page"`}><h1>${title}</h1><p class="subtitle">${subtitle}</p>
${rendered(titlePage ?? [])}</header>
${titlePage && contents(outline)}
<main>
${rendered(blocks)}</main>`;
  return standalonePage({ title: nameOf(outline), style: htmlStyle(version), body });
}
