import type { Catalog } from "../../domain/catalog.js";
import { catalogName } from "../../domain/catalog-name.js";
import { unique } from "../../domain/collections.js";
import { candidateKey } from "../../domain/keys.js";
import type { Reply } from "../../domain/question.js";
import type { Decision } from "../../review/decision.js";
import { type Format1Decision, upgradeDecisions } from "../../review/upgrade.js";
import type { Sql } from "../database.js";
import { type Facts, IDS, type Rows } from "../kinds.js";
import { addReply, NO_SPENDING } from "../replies.js";
import { firstInvalid } from "../schemas.js";
import { projectStatements } from "../store.js";
import { damaged, type Writes } from "../tables.js";
import type { Connection } from "./connection.js";

// biome-ignore format: a line for each name would say no more
const KINDS = [
  "descriptions", "controls", "editions", "screenings", "runs", "answers", "statements", "proposals", "aliases", "passes",
] as const;

export const FORMAT_1_TABLES = [...KINDS, "facts", "decisions", "replies"];

type Kind = (typeof KINDS)[number] | "catalogs";

/** Typed as today's records, from which they differ only in what `convert` mends. */
interface Content<Entry = Decision> {
  rows: { [Each in Kind]: Rows[Each][] };
  facts: Partial<Facts> & { download?: { source: string; catalog: Catalog }; handedOut?: string[] };
  decisions: Entry[];
  replies: Reply[];
}

/** The statements that store a format 1 project in format 2. The same project always gets the same keys. */
export function convertFormat1(connection: Connection, file: string): Sql[] {
  const old = read(connection, file);
  const key = old.facts.identity?.id;
  if (!key) throw damaged(file, "its identity");
  let writes: Writes;
  try {
    writes = writesOf(convert(old, key));
  } catch (error) {
    throw error instanceof TypeError ? damaged(file, "a record") : error;
  }
  const invalid = firstInvalid(writes);
  if (invalid) throw damaged(file, invalid);
  return projectStatements(key, writes);
}

function read(connection: Connection, file: string): Content<Format1Decision> {
  const bodies = <Row>(table: string, body = "body"): Row[] =>
    connection.query<{ body: string }>(`SELECT ${body} AS body FROM ${table} ORDER BY rowid`).map(({ body }, index) => {
      try {
        return JSON.parse(body);
      } catch {
        throw damaged(file, `row ${index + 1} of its ${table}`);
      }
    });
  return {
    rows: Object.fromEntries(KINDS.map((kind) => [kind, bodies(kind)])) as Content["rows"],
    facts: Object.fromEntries(bodies<[string, unknown]>("facts", `'["' || name || '",' || body || ']'`)),
    decisions: bodies("decisions"),
    replies: bodies("replies"),
  };
}

function convert({ rows, facts, decisions, replies }: Content<Format1Decision>, project: string): Content {
  const { plan, settings } = facts;
  const redrafts = new Map(plan?.redrafts);
  const selected = new Set(rows.controls.flatMap(({ id, scope }) => (scope === "selected" ? id : [])));
  // Format 1 kept votes through a small edit. Redrafting them unasked would make a finished project pay again.
  const editions = rows.editions.map((edition) => {
    const { control, number, description } = edition;
    const kept = description !== plan?.description && selected.has(control) && number >= (redrafts.get(control) ?? 0);
    return plan && description && kept ? { ...edition, keptFor: plan.description } : edition;
  });
  const isCurrent = ({ version }: { version: string }): number => Number(version === facts.description?.version);
  const passages = rows.descriptions
    .toSorted((a, b) => isCurrent(a) - isCurrent(b))
    .flatMap(({ passages }) => passages);
  return {
    rows: {
      ...rows,
      ...catalogsOf(rows.controls, facts.download),
      editions,
      proposals: rows.proposals.map((proposal) => ({ ...proposal, key: candidateKey(project, proposal) })),
    },
    facts: {
      ...facts,
      download: undefined,
      defaultChain: "compact",
      handedOut: undefined,
      plan: plan && { ...plan, parameters: settings?.parameters ?? {} },
      spending: replies.reduce(addReply, NO_SPENDING),
      answered: new Set(replies.map(({ key }) => key)).size,
    },
    decisions: upgradeDecisions(decisions, { ...rows, project, passages, parameters: settings?.parameters ?? {} }),
    replies,
  };
}

/** Each source becomes a catalogue. No two had a control with the same id, so every id stays. */
function catalogsOf(controls: Rows["controls"][], download: Content["facts"]["download"]) {
  const names = new Map<string | null, string>();
  const catalogs = unique(controls.flatMap(({ source }) => source ?? [])).map((source) => {
    const name = catalogName({ source }, [...names.values()]);
    names.set(source, name);
    return { name, source, download: download?.source === source ? download.catalog : undefined };
  });
  return { catalogs, controls: controls.map((control) => ({ ...control, catalogName: names.get(control.source) })) };
}

function writesOf({ rows, facts, decisions, replies }: Content): Writes {
  const recordsOf = <Each extends Kind>(kind: Each) => rows[kind].map((row) => ({ kind, id: IDS[kind](row), row }));
  const records = [
    ...(Object.keys(rows) as Kind[]).flatMap((kind): { kind: string; id: string; row: unknown }[] => recordsOf(kind)),
    ...Object.entries(facts).flatMap(([kind, row]) => (row === undefined ? [] : { kind, id: "", row })),
  ];
  return {
    records: records.map((record, position) => ({ ...record, position })),
    decisions,
    replies: replies.map((reply, position) => ({ position, reply })),
  };
}
