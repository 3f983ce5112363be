import { isSentence, obliges } from "../../../text/obligation.js";

interface Titled {
  title: string;
  text: string;
}

const OWN_LINE = /^([^\n]{1,50}[^\n,])\n(\p{Lu}.*)$/su;
const RUN_IN = /^(\S+(?: \S+){0,4}?)(?:[.:]| [–—-]) (\p{Lu}.*)$/su;

function partedBy(pattern: RegExp, whole: string): Titled | undefined {
  const [, title = "", text = ""] = pattern.exec(whole) ?? [];
  return obliges(text) && !isSentence(title) ? { title, text } : undefined;
}

/**
 * Separates the texts that follow a document's ids from the titles that open them. A title has a line of its own, or
 * runs in, as in "Backups. The depot shall…". The latter may be a short sentence, so it counts only where it is the
 * rule.
 */
export function titleReader(texts: string[]): (text: string) => Titled | undefined {
  const titled = texts.filter((text) => partedBy(OWN_LINE, text) ?? partedBy(RUN_IN, text)).length;
  const isRule = titled > 1 && 2 * titled >= texts.filter(obliges).length;
  return (text) => partedBy(OWN_LINE, text) ?? (isRule ? partedBy(RUN_IN, text) : undefined);
}
