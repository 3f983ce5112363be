/** Beyond CommonMark's own: the dollar of GitHub's mathematics, and the `{{` and `{%` of OSCAL and of site generators. */
const ANYWHERE = /[\\`*[\]<>|~$]|(?<!\S)#|(?<=\{)[{%]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/** What opens a list, a rule or a heading's underline. */
const LINE_OPENING = /(?<=^ ?\d{1,9})[.)](?!\S)|(?<=^ ?)[-+=]/gm;

/** Text that Markdown shows as it is. Its line breaks are kept, and its indentation and empty lines are not. */
export const markdownText = (text: string): string =>
  text
    .replace(ANYWHERE, "\\$&")
    .replace(/\s{2,}|[^\S \n]/g, (space) => (space.includes("\n") ? "\n" : " "))
    .replace(LINE_OPENING, "\\$&");

/** Each line after the first stays in the same paragraph, quotation or list item. */
export const hardBreaks = (markdown: string, indent = ""): string => markdown.replaceAll("\n", `\\\n${indent}`);
