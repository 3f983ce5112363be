import { readCatalog } from "../../src/catalogs/read-catalog.js";
import { readDescription } from "../../src/documents/read-description.js";
import { byId, groupBy, unique } from "../../src/domain/collections.js";
import { conflicts } from "../../src/merging/conflict.js";
import { indexWordings, RESEMBLING } from "../../src/merging/resemblance.js";
import { addedWords, leftovers } from "../../src/merging/variants.js";
import { createChecker } from "../../src/ranking/flags.js";
import { shared } from "../../test/support/shared.js";
import { printTable } from "../support/measure.js";
import { CORPORA, type Judged, readCorpus, scoreQueue } from "./corpus.js";
import { mergeAll, ordered, type Read, withMembers } from "./queue.js";

type Pair = [wording: Judged, other: Judged];

const isValid = ({ judgment }: Judged): boolean => judgment.label !== "hallucinated";
const covers = ([wording, other]: Pair): boolean => other.groups.every((group) => wording.groups.includes(group));
const share = <Item>(items: Item[], holds: (item: Item) => boolean): string =>
  `${items.filter(holds).length} of ${items.length}`;

/** The order met by a reviewer who accepts every valid lead, as what resembles it sinks. */
function sinking(queue: Read[], least: number): Read[] {
  const index = indexWordings(
    queue.map(({ text }) => text),
    { least },
  );
  const sunk = new Set<number>();
  const sections = groupBy(queue.entries(), ([at, { first, text }]) => {
    if (sunk.has(at)) return "tail";
    if (isValid(first)) for (const match of index.resembling(text)) sunk.add(match.index);
    return "main";
  });
  return [...(sections.get("main") ?? []), ...(sections.get("tail") ?? [])].map(([, read]) => read);
}

/** Each run arrives last, when the others' candidates are all settled. */
function joinsOf(statements: Judged[]): Pair[] {
  const index = byId(statements);
  return [...groupBy(statements, ({ control }) => control).values()].flatMap((all) =>
    unique(all.map(({ run }) => run)).flatMap((late) => {
      const earlier = mergeAll(all.filter(({ run }) => run !== late));
      const settled = earlier.map(({ lead, text, members }) => ({ id: lead, text, statements: members }));
      return mergeAll(
        all.filter(({ run }) => run === late),
        { settled },
      ).flatMap(({ joins = "", members }) => {
        const wording = index.get(joins);
        return wording ? members.map((member): Pair => [wording, member]) : [];
      });
    }),
  );
}

function figuresOf(statements: Judged[], isFlagged: (statement: Judged) => boolean): Record<string, string> {
  const queue = ordered(mergeAll(statements));
  const accepted = queue.filter(({ first }) => isValid(first));
  const tail = withMembers(
    accepted.flatMap(({ text, members }) => leftovers(text, members)),
    statements,
  );
  const before = scoreQueue(queue, statements);
  const merged = queue.flatMap(({ first, members }) =>
    members.filter((member) => member !== first).map((member): Pair => [first, member]),
  );
  const isMarked = ([wording, other]: Pair): boolean => addedWords(wording.text, other.text).length > 0;
  const alike = statements.flatMap((a, at) =>
    statements
      .slice(at + 1)
      .flatMap((b): Pair[] => (a.groups.some((group) => b.groups.includes(group)) ? [[a, b]] : [])),
  );
  const areas = [Infinity, RESEMBLING + 0.1, RESEMBLING, RESEMBLING - 0.1].map((least) =>
    scoreQueue(sinking(queue, least), statements).area.toFixed(3),
  );
  return {
    "Members that their lead covers": share(merged, covers),
    "Late statements that join a settled candidate, and that it covers": share(joinsOf(statements), covers),
    "Members beyond their lead, marked as variants": share(
      merged.filter((pair) => !covers(pair)),
      isMarked,
    ),
    "Other members, marked as variants": share(merged.filter(covers), isMarked),
    "Buried, without and with leftovers": `${before.buried}, ${scoreQueue([...queue, ...tail], statements).buried}`,
    "Extra reads for leftovers": String(tail.length),
    "Area with no sinking, and with a stricter, the default and a looser threshold": areas.join(", "),
    "Pairs in one judged group that conflict": share(alike, ([a, b]) => conflicts(a.text, b.text)),
    "Valid statements flagged": share(statements.filter(isValid), isFlagged),
    "Hallucinated statements flagged": share(
      statements.filter((statement) => !isValid(statement)),
      isFlagged,
    ),
  };
}

export async function duringReview(): Promise<void> {
  const { passages } = await readDescription([shared("corpus/ai4i4/system.md")]);
  const controls = byId((await readCatalog(shared("corpus/ai4i4/controls.csv"))).controls);
  const check = createChecker({ passages, parameters: {} });
  const isFlagged = ({ text, control: id }: Judged): boolean =>
    check({ text, control: controls.get(id) ?? { id, text: "" }, statements: [] }).length > 0;
  const figures = CORPORA.map((corpus) => figuresOf(readCorpus(corpus), isFlagged));
  const rows = Object.keys(figures[0] ?? {}).map((name) => [name, ...figures.map((column) => column[name] ?? "")]);
  printTable("Joins, variants, resemblance and checks", ["", ...CORPORA], rows);
}
