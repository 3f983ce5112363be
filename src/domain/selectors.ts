/** Splits at a mark, but not within a name that holds it, such as the family "Audit, Logging". */
export function splitAround(text: string, mark: string, names: string[]): string[] {
  const marked = names.filter((name) => name.includes(mark)).sort((a, b) => b.length - a.length);
  const parts = [""];
  for (let at = 0; at < text.length; ) {
    const name = marked.find((name) => text.slice(at, at + name.length).toLowerCase() === name.toLowerCase());
    const next = text.slice(at, at + (name?.length ?? 1));
    if (next === mark) parts.push("");
    else parts[parts.length - 1] += next;
    at += next.length;
  }
  return parts;
}
