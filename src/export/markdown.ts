import { joined, oneLine } from "../text/plain-text.js";
import {
  contentsOf,
  type Heading,
  nameOf,
  type Outline,
  type OutlineBlock,
  type Paragraph,
  type Span,
  type Table,
} from "./document/blocks.js";
import { hardBreaks, markdownText } from "./markdown-text.js";

const FENCES = { strong: "**", added: "**", removed: "~~" };

function marked({ text, mark }: Span): string {
  const escaped = markdownText(text);
  if (!mark || mark === "quiet") return escaped;
  if (mark === "blank") return `\\[**${escaped}**\\]`;
  // Emphasis holds only where a letter or digit stands inside each fence.
  const fenced = escaped.replace(/[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/gu, (words) => FENCES[mark] + words + FENCES[mark]);
  if (mark === "strong") return fenced;
  return mark === "added" ? `\\[+${fenced}+\\]` : `\\[−${fenced}−\\]`;
}

const inline = (spans: Span[]): string => spans.map(marked).join("").trim().replace(/\n\s+/g, "\n");

function table({ columns, rows }: Table): string {
  const lines = [
    columns.map(({ header }) => header),
    columns.map(() => "---"),
    ...rows.map((row) => row.map((cell) => inline(cell).split("\n").map(oneLine).join("<br>"))),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function paragraph({ style, spans }: Paragraph): string {
  if (style === "label") return inline(spans.map((span) => ({ ...span, mark: "strong" })));
  const margin = style === "quote" || style === "warning" ? "> " : "";
  return margin + hardBreaks(inline(spans), margin);
}

function render(block: OutlineBlock): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(block.level + 1)} ${markdownText(block.text)}`;
    case "paragraph":
      return paragraph(block);
    case "facts":
      return block.facts.map(({ label, spans }) => `- **${label}:** ${hardBreaks(inline(spans), "  ")}`).join("\n");
    case "table":
      return table(block);
    case "diagram":
      return `\`\`\`mermaid\n${block.mermaid.trim()}\n\`\`\``;
  }
}

/** Links to a heading by the name that GitHub and GitLab give it. */
function contentsEntry({ level, text }: Heading): string {
  const anchor = text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
  return `${"  ".repeat(level - 1)}- [${markdownText(text)}](#${anchor})`;
}

export const markdownOf = (blocks: OutlineBlock[]): string => joined(blocks.map(render), "\n\n");

export function writeMarkdown(outline: Outline): string {
  const { titlePage, blocks } = outline;
  const front = titlePage
    ? [markdownOf(titlePage), "**Contents**", contentsOf(outline).map(contentsEntry).join("\n")]
    : [];
  return `${joined([`# ${markdownText(nameOf(outline))}`, ...front, markdownOf(blocks)], "\n\n")}\n`;
}
