// How `decide` is written for the decisions on the system model.

import { type Command, Option } from "commander";
import { PRIORITIES } from "../domain/candidate.js";
import { ELEMENT_KINDS } from "../domain/system-model.js";
import type { DecideFlags, Syntax } from "./decision-kinds.js";

/** In place of an id, adds a part. */
const NEW = "new";

const TEXT_FLAGS = [
  "name",
  "type",
  "zone",
  "from",
  "to",
  "label",
  "attacker",
  "entryPoint",
  "consequence",
  "severity",
] as const;
const LIST_FLAGS = ["otherNames", "elements", "threats"] as const;

export type SystemFlags = Partial<
  Record<(typeof TEXT_FLAGS)[number], string> & Record<(typeof LIST_FLAGS)[number], string[]>
>;

export const addSystemOptions = (command: Command): Command =>
  command
    .option("--name <name>", "an element's or a zone's name")
    .option("--other-names <name...>", "what else an element is called")
    .addOption(new Option("--type <type>", "an element's kind").choices(ELEMENT_KINDS))
    .option("--zone <name>", "an element's zone")
    .option("--from <element>", "where a flow starts")
    .option("--to <element>", "where a flow ends")
    .option("--label <text>", "what a flow carries")
    .option("--attacker <text>", "a threat's attacker")
    .option("--entry-point <text>", "a threat's entry point")
    .option("--consequence <text>", "a threat's consequence")
    .addOption(new Option("--severity <severity>", "a threat's severity").choices(PRIORITIES))
    .option("--elements <element...>", "the elements that a threat or candidate concerns")
    .option("--threats <threat...>", "the threats that a candidate addresses");

/** The request's fields that these flags give. The word `none` empties one. */
export const systemFields = (flags: DecideFlags, none: string): object =>
  Object.fromEntries([
    ...TEXT_FLAGS.map((name) => [name, flags[name] === none ? "" : flags[name]]),
    ...LIST_FLAGS.map((name) => [name, flags[name]?.filter((item) => item !== none)]),
  ]);

const orNew =
  (field: string): Syntax["fields"] =>
  ({ id }) => ({ [field]: id === NEW ? undefined : id });

export const SYSTEM_KINDS = {
  link: { help: ["ID", "[--elements E...]", "set its elements; also --threats"] },
  element: {
    help: ["ELEMENT", "[--name N]", `correct it, or add one as "${NEW}"; also --type, --zone and --other-names`],
    fields: orNew("element"),
  },
  join: {
    help: ["ELEMENT", "OTHER", "make OTHER part of it"],
    fields: ({ id, others }) => ({ element: id, other: others[0] }),
  },
  zone: { help: ["ZONE", "--name N", 'rename it, or remove it with "none"'], fields: ({ id }) => ({ zone: id }) },
  flow: {
    help: ["FLOW", "[--label L]", `correct it, or add one as "${NEW}"; also --from and --to`],
    fields: orNew("flow"),
  },
  threat: {
    help: ["THREAT", "[--title T]", `correct it, or add one as "${NEW}"; also --severity, --elements and more`],
    fields: orNew("threat"),
  },
  answer: {
    help: ["QUESTION", "--text T", 'add the answer to the description; "" withdraws it'],
    fields: ({ id }) => ({ question: id }),
  },
  "scope-note": {
    help: ["NOTE", "--text T", `reword a note on scope or focus, or add one as "${NEW}"`],
    fields: orNew("note"),
  },
  "name-system": {
    help: ["NAME", "", 'name the system in the documents; "none" goes back to the description\'s title'],
    fields: ({ id }) => ({ name: id === "none" ? "" : id }),
  },
  remove: {
    help: ["PART", "[--reason R]", "remove an element, flow, threat, question or note"],
    fields: ({ id }) => ({ part: id }),
  },
} satisfies Record<string, Syntax>;
