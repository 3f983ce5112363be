import { type Element, isTag } from "domhandler";
import { lowered, raised } from "../marks.js";
import { childAt, childElements, textIn } from "../markup.js";

/** An Office equation on one line, as in `2^(n-1)` or `(a)/(b)`. */
export function equationText(element: Element | undefined): string {
  if (!element) return "";
  const part = (name: string): string => equationText(childAt(element, name));
  const sign = (name: string, usual: string): string =>
    childAt(element, `${element.name}Pr`, name)?.attribs["m:val"] ?? usual;
  const all = (name: string, separator: string): string =>
    childElements(element, name).map(equationText).join(separator);
  switch (element.name) {
    case "m:t":
      return textIn(element);
    case "m:sup":
      return raised(childrenText(element));
    case "m:sub":
    case "m:lim":
      return lowered(childrenText(element));
    case "m:f":
      return `(${part("m:num")})/(${part("m:den")})`;
    case "m:rad":
      return `${raised(part("m:deg"))}√(${part("m:e")})`;
    case "m:d":
      return sign("m:begChr", "(") + all("m:e", sign("m:sepChr", "|")) + sign("m:endChr", ")");
    case "m:nary":
      return `${sign("m:chr", "∫")}${part("m:sub")}${part("m:sup")} ${part("m:e")}`;
    case "m:func":
      return `${part("m:fName")} ${part("m:e")}`;
    case "m:m":
      return all("m:mr", "; ");
    case "m:mr":
    case "m:eqArr":
      return all("m:e", ", ");
    case "w:del":
      return "";
    default:
      return childrenText(element);
  }
}

const childrenText = ({ children }: Element): string => children.filter(isTag).map(equationText).join("");
