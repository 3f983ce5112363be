/** What people add to a file's name to tell its versions apart. */
const VERSION =
  /\b(v|ver|version|rev) ?\d+( \d+)*\b|\b\d{4} ?\d\d ?\d\d\b|\b(copy( of)?|final|draft|new|old|latest|updated|revised)\b/g;

const stemOf = (path: string): string =>
  path
    .replace(/.*[/\\]|\.\w+$|\(\d+\)/g, "")
    .toLowerCase()
    .replace(/[\s._()-]+/g, " ")
    .replace(VERSION, "")
    .replace(/ +/g, " ")
    .trim();

const unnumbered = (stem: string): string => stem.replace(/( ?\d)+$/, "");

/** Whether two files may be versions of one document. "clinic 2" may be one of "clinic", but "part 2" is none of "part 1". */
export function mayBeVersions(a: string, b: string): boolean {
  const [one, other] = [stemOf(a), stemOf(b)];
  return one === other || unnumbered(one) === other || unnumbered(other) === one;
}
