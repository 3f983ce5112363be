/** `*` stands for any text and `?` for one character. A regular expression could take exponential time over this. */
export function matchesWildcard(text: string, pattern: string): boolean {
  let [inText, inPattern, star, resume] = [0, 0, -1, 0];
  while (inText < text.length) {
    if (pattern[inPattern] === "*") [star, resume] = [inPattern++, inText];
    else if (pattern[inPattern] === "?" || pattern[inPattern] === text[inText])
      [inText, inPattern] = [inText + 1, inPattern + 1];
    else if (star >= 0) [inText, inPattern] = [++resume, star + 1];
    else return false;
  }
  return /^\**$/.test(pattern.slice(inPattern));
}
