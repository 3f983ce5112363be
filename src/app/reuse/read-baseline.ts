import { statSync } from "node:fs";
import { fillBlanks, type Parameters, placesOf } from "../../domain/blanks.js";
import type { Wording } from "../../domain/decision.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Rejection } from "../../domain/reuse.js";
import type { Requirement, Specification } from "../../domain/specification.js";
import { requireReadable } from "../../files/sandbox.js";
import { rejectionsOf } from "../../review/rejections.js";
import { mapWording, templateOf } from "../../review/wording.js";
import { frozenSpecification } from "../../specification/frozen.js";
import { hasStore, openStore } from "../../store/local/open.js";
import { readSpecification } from "../check.js";
import { loadState } from "../project/load-state.js";

/** Another system's baseline, with all that a new project takes from it. */
export interface SourceBaseline {
  name: string;
  specification: Specification;
  /** A requirement's wording, with its links to parameters. */
  templateOf(requirement: Requirement): Wording;
  /** Null for an export, which leaves them out because they are private. */
  rejections: Rejection[] | null;
}

/** Links each value that stands in a text once, and is one parameter's alone. Any other could be a coincidence. */
function relink(text: string, parameters: Parameters): string {
  const places = Object.entries(parameters).flatMap(([name, value]) => {
    const found = value ? placesOf(value, text) : [];
    return found.map((start) => ({ name, start, end: start + value.length, isOnly: found.length === 1 }));
  });
  return places
    .filter(
      (one) => one.isOnly && places.every((each) => each === one || each.end <= one.start || one.end <= each.start),
    )
    .sort((a, b) => b.start - a.start)
    .reduce((linked, { name, start, end }) => `${linked.slice(0, start)}[[${name}]]${linked.slice(end)}`, text);
}

const relinked = (requirement: Requirement): Wording =>
  mapWording(requirement, (text) => relink(text, requirement.parameters));

async function fromExport(file: string, wanted: string | undefined): Promise<SourceBaseline> {
  const specification = await readSpecification(file);
  const name = specification.baseline?.name;
  if (name === undefined)
    throw new ReqfuseError(
      `${file} is an export of a draft, which may still change. Export a baseline as JSON, and name that.`,
    );
  if (wanted !== undefined && wanted.trim().toLowerCase() !== name.toLowerCase())
    throw new ReqfuseError(`${file} is the baseline "${name}", not "${wanted}".`);
  return { name, specification, templateOf: relinked, rejections: null };
}

async function fromFolder(folder: string, wanted: string | undefined): Promise<SourceBaseline> {
  if (!hasStore(folder))
    throw new ReqfuseError(`There is no project in ${folder} to start from.`, { code: "not-found" });
  const store = await openStore(folder);
  try {
    const state = loadState(store);
    const names = state.baselines.map(({ name }) => name);
    if (names.length === 0) throw new ReqfuseError(`The project in ${folder} has no baseline. Make one there first.`);
    if (wanted === undefined && names.length > 1)
      throw new ReqfuseError(`The project in ${folder} has several baselines.`, {
        setting: "baseline",
        choices: names.toReversed(),
      });
    const specification = frozenSpecification(state, wanted ?? names[0] ?? "");
    const { name, revision } = specification.baseline;
    state.review.truncate(revision);
    return {
      name,
      specification,
      templateOf(requirement) {
        const candidate = state.review.find(requirement.id);
        const template = candidate && templateOf(state, candidate);
        const isSame = template && fillBlanks(template.text, specification.parameters) === requirement.text;
        return isSame ? template : relinked(requirement);
      },
      rejections: [...rejectionsOf(state), ...state.carriedRejections],
    };
  } finally {
    store.close();
  }
}

/** From a project's folder or a `json` export. The other project is only read. */
export function readBaseline(path: string, name: string | undefined): Promise<SourceBaseline> {
  requireReadable(path);
  return (statSync(path, { throwIfNoEntry: false })?.isDirectory() ? fromFolder : fromExport)(path, name);
}
