import type { PendingMapping } from "../../app/reuse/pending.js";
import { groupBy } from "../../domain/collections.js";
import { joined } from "../../text/plain-text.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";

const linkView = ({ requirement, extent, reopened, text, by, reason }: PendingMapping): OutputLine[] => [
  `  ${joined([requirement, `proposed: ${extent}`, reopened && "reworded since"], "  ")}`,
  ...wrapped(text, 4),
  ...wrapped(joined([by, reason], ": "), 4).map(dim),
];

export function mappingsView(pending: PendingMapping[]): OutputLine[] {
  if (pending.length === 0) return ["No mapping is waiting."];
  return [
    ...[...groupBy(pending, ({ control }) => control)].flatMap(([control, links]) => [
      bold(joined([control, links[0]?.controlTitle], "  ")),
      ...wrapped(links[0]?.controlText ?? "", 2).map(dim),
      ...links.flatMap(linkView),
      "",
    ]),
    dim(
      'These do not count as coverage yet. Use "reqfuse mappings --confirm CONTROL..." or "--decline" for a control,',
    ),
    dim('and "reqfuse decide ID trace CONTROL" or "untrace" for one mapping.'),
  ];
}
