import { groupBy } from "../../src/domain/collections.js";
import type { Statement } from "../../src/domain/statement.js";
import { mergeByText } from "../../src/merging/text-merger.js";

/** The text merger's groups, control by control, with their statements by id. */
export const textGroups = (all: Statement[]) =>
  [...groupBy(all, ({ control }) => control).values()]
    .flatMap((statements) => mergeByText({ statements, settled: [] }))
    .map(({ text, lead, statements, merger }) => ({
      text,
      merger,
      lead: lead.id,
      statements: statements.map(({ id }) => id),
    }));
