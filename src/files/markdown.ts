import MarkdownIt from "markdown-it";
import { LIMITS } from "../domain/limits.js";
import { type Block, type Document, leftOut, withText } from "./blocks.js";
import { DIAGRAM_COMMENTS } from "./diagram-comments.js";
import { isShownTag, isUnseenTag, readHtml } from "./html.js";
import type { InputFile } from "./input-file.js";
import { WHITE } from "./legibility.js";
import { textOf } from "./text.js";

const FRONT_MATTER = /^---\n(\w[\w-]*:[\s\S]*?)\n---(?=\n|$)/;
/** Text pasted from a web page has these, and they would turn a heading or an item into prose. */
const MARK_BEFORE_HARD_SPACE = /^( *(?:#{1,6}|[-*+]|\d+\.))\u00a0/gm;
/** A line such as "<script> tags are removed" would open a block of HTML. An invisible space keeps it prose. */
const OPENING_MENTION =
  /^([ \t>]*(?:[-*+] |\d+\. )?)(?=<(script|style|pre|textarea|title|iframe|nav)>[ ,.;](?![^\n]*<\/\2>[ \t]*$))/gim;

export const markdownBlocks = (file: InputFile): Block[] => withText(readMarkdown(file).blocks);

/** Line breaks within a paragraph are kept. Front matter is kept as a paragraph. */
export function readMarkdown(file: InputFile): Document {
  // The parser silently drops what lies past its own limit, so that is set beyond ours, which reports an error.
  const parser = new MarkdownIt({ html: true, breaks: true, maxNesting: LIMITS.nesting + 10 });
  parser.renderer.rules.html_block = (tokens, index) => {
    const html = tokens[index]?.content ?? "";
    return escapeTags(
      html,
      (name) => isShownTag(name) || (isUnseenTag(name) && html.toLowerCase().includes(`</${name}`)),
    );
  };
  parser.renderer.rules.html_inline = (tokens, index) =>
    escapeTags(
      tokens[index]?.content ?? "",
      (name) =>
        isShownTag(name) && (name !== "pre" || tokens.some(({ content }) => content.toLowerCase() === "</pre>")),
    );
  // Links are never followed, and an image may be given as data of any type.
  parser.validateLink = () => true;
  const body = textOf(file)
    .replace(FRONT_MATTER, "$1")
    .replace(MARK_BEFORE_HARD_SPACE, "$1 ")
    .replace(OPENING_MENTION, "$1\u200b")
    .replace(/^[ \t]*\{%([^\n]*)%\}[ \t]*$/gm, templateTag);
  const tokens = parser.parse(body, {});
  const comments = tokens.flatMap(removeDiagramComments);
  const { omissions = [], ...document } = readHtml(parser.renderer.render(tokens, parser.options, {}), file.name, {
    background: WHITE,
  });
  return { ...document, omissions: [...omissions, ...leftOut(file.name, "comments in diagrams", comments)] };
}

/** Returns what it removed, which is nothing unless the token is a fenced diagram. */
function removeDiagramComments(token: { type: string; info: string; content: string }): string[] {
  const language = token.type === "fence" && token.info.trim().split(/\s/)[0]?.toLowerCase();
  const [, comment] = Object.entries(DIAGRAM_COMMENTS).find(([name]) => name === language) ?? [];
  if (!comment) return [];
  const comments = token.content.match(comment) ?? [];
  token.content = token.content.replace(comment, "");
  return comments;
}

/** In prose, `Bearer <token>` is text and no tag. So is a mention of `<script>`, which would hide what follows. */
const escapeTags = (html: string, isMarkup: (name: string) => boolean): string =>
  html.replace(/<(\/?([a-z][\w-]*))/gi, (tag, rest: string, name: string) =>
    isMarkup(name.toLowerCase()) ? tag : `&lt;${rest}`,
  );

/** GitBook and Jekyll tags are layout, but for those attributes that name something, such as an API's path. */
const templateTag = (_line: string, tag: string): string =>
  `\n${Array.from(tag.matchAll(/\b(?:title|path|method|url)="([^"]*)"/g), ([, value]) => value).join(" ")}\n`;
