import { type ChildNode, type Element, isCDATA, isTag, isText } from "domhandler";

/** Elements that repeat, with the name of their list in OSCAL's JSON. */
const LISTS = new Map([
  ..."group control param prop part value constraint import set-parameter with-id alter add remove resource rlink"
    .split(" ")
    .map((name) => [name, `${name}s`] as const),
  ..."choice matching include-controls exclude-controls".split(" ").map((name) => [name, name] as const),
]);
const TEXTS = new Set("title version label usage value choice with-id description".split(" "));
const PROSE = new Set("p ol ul pre blockquote table h1 h2 h3 h4 h5 h6".split(" "));

/** An OSCAL document in the shape of its JSON. */
export const oscalData = (root: Element): unknown => ({ [localName(root)]: objectOf(root) });

const localName = ({ name }: Element): string => name.slice(name.indexOf(":") + 1);

function objectOf(element: Element): Record<string, unknown> {
  const fields = new Map<string, unknown>(Object.entries(element.attribs));
  const lists = new Map<string, unknown[]>();
  const prose: string[] = [];
  for (const child of element.children.filter(isTag)) {
    const name = localName(child);
    const list = LISTS.get(name);
    if (PROSE.has(name)) {
      prose.push(proseOf([child]));
      continue;
    }
    const value = TEXTS.has(name) ? proseOf(child.children) : objectOf(child);
    if (!list) fields.set(name, value);
    else if (lists.has(list)) lists.get(list)?.push(value);
    else lists.set(list, [value]);
  }
  return Object.fromEntries([...fields, ...lists, ["prose", prose.join("\n")]]);
}

const proseOf = (nodes: ChildNode[]): string =>
  markdownOf(nodes)
    .replace(/ +/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .trim();

const markdownOf = (nodes: ChildNode[]): string => nodes.map(markdownOfNode).join("");

function markdownOfNode(node: ChildNode): string {
  if (isText(node)) return node.data.replace(/\s+/g, " ");
  if (isCDATA(node)) return markdownOf(node.children);
  if (!isTag(node)) return "";
  const name = localName(node);
  if (name === "insert") return `{{ insert: param, ${node.attribs["id-ref"] ?? node.attribs["param-id"]} }}`;
  if (name === "ol" || name === "ul") {
    const items = node.children.filter(isTag);
    return items
      .map((item, index) => `\n${name === "ol" ? `${index + 1}.` : "*"} ${markdownOf(item.children)}`)
      .join("");
  }
  const text = markdownOf(node.children);
  if (name === "q") return `"${text}"`;
  if (name === "td" || name === "th") return `${text} `;
  return name === "p" || name === "tr" ? `${text}\n` : text;
}
