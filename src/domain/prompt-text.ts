/** The tags that prompts are built from. Other markup in a text, such as an XML sample, is left as it is. */
const TAGS = [
  "description",
  "outline",
  "control",
  "controls",
  "parameters",
  "applicability",
  "elements",
  "system",
  "threats",
  "settled",
  "rejected",
  "drafts",
  "candidates",
  "list",
  "document",
  "written",
  "focus",
  "change",
  "partial",
] as const;

export type Tag = (typeof TAGS)[number];

const OWN_TAG = new RegExp(`<(?=\\s{0,9}/?\\s{0,9}(?:${TAGS.join("|")})\\b)`, "gi");

/** A user's or a model's text as a prompt may hold it: unable to close its block, or to open another. */
const escapePromptTags = (text: string): string => text.replace(OWN_TAG, "&lt;");

/** A block of data in a prompt. */
export const tagged = (tag: Tag, text: string, id?: string): string =>
  `<${tag}${id === undefined ? "" : ` id=${escapePromptTags(JSON.stringify(id))}`}>\n${escapePromptTags(text)}\n</${tag}>`;
