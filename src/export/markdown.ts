import type { Specification } from "../domain/specification.js";
import { joined, oneLine } from "../text/plain-text.js";
import type { OutlineBlock, Span, Table } from "./blocks.js";
import { hardBreaks, markdownText } from "./markdown-text.js";
import { outlineOf } from "./outline.js";

function inline(spans: Span[]): string {
  const parts = spans.map(({ text, mark }) => {
    const escaped = markdownText(text);
    if (mark === "blank") return `\\[**${escaped}**\\]`;
    return mark === "strong" ? `**${escaped}**` : escaped;
  });
  return parts.join("").trim().replace(/\n\s+/g, "\n");
}

function table({ columns, rows }: Table): string {
  const lines = [
    columns.map(({ header }) => header),
    columns.map(() => "---"),
    ...rows.map((row) => row.map((cell) => oneLine(inline(cell)))),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function render(block: OutlineBlock): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(block.level + 1)} ${markdownText(block.text)}`;
    case "paragraph": {
      const margin = block.style === "quote" || block.style === "warning" ? "> " : "";
      return margin + hardBreaks(inline(block.spans), margin);
    }
    case "facts":
      return block.facts.map(({ label, spans }) => `- **${label}:** ${hardBreaks(inline(spans), "  ")}`).join("\n");
    case "table":
      return table(block);
  }
}

/** Links are left out, because each Markdown renderer names its anchors in its own way. */
export function writeMarkdown(specification: Specification): string {
  const { title, subtitle, blocks } = outlineOf(specification);
  return `${joined([`# ${joined([title, markdownText(subtitle)], ": ")}`, ...blocks.map(render)], "\n\n")}\n`;
}
