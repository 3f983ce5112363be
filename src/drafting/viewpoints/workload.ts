import { chunksOf } from "../../domain/collections.js";
import type { Viewpoint } from "../../domain/statement.js";

/** How far a run may go beyond its controls: not at all, for a critical risk, or freely. */
export type Scope = "only" | "chosen" | "open";

/** One requirement with all its fields, with some to spare. */
const TOKENS_PER_REQUIREMENT = 200;
export const FEWEST_PER_PAGE = 2;

export const requirementsPerPage = (replyTokens: number): number =>
  Math.max(FEWEST_PER_PAGE, Math.floor(replyTokens / TOKENS_PER_REQUIREMENT));

const CONTROLS_PER_CALL = { fewest: 4, most: 10 };
const CALLS_WANTED = 10;

/** Some controls of a catalogue of `total`. A small one goes a few to a call, so that each is taken in depth. */
export function controlBatches<Control>(controls: Control[], total: number): Control[][] {
  const { fewest, most } = CONTROLS_PER_CALL;
  const calls = Math.ceil(controls.length / Math.min(most, Math.max(fewest, total / CALLS_WANTED)));
  return chunksOf(controls, Math.ceil(controls.length / calls) || 1);
}

interface Size {
  /** The controls of one task, and of the whole project. */
  controls: number;
  of: number;
  open: boolean;
  focus?: string;
}

/**
 * What a run by control may write in all, unless the minimum per control adds up to more. With no limit, a model writes
 * three to ten for each.
 */
const ALLOWANCE = 100;
const OWED_PER_CONTROL = 1.5;
const UNLIMITED_PER_CONTROL = 10;

/** With no catalogue to answer, nothing else bounds a run. A limit makes it choose, and go wide. */
const OPEN_LIMITS = { system: 60, threats: 40, gaps: 20 };

/** A focused run writes ten, or one for each clause of a longer focus. */
const FOCUSED_LIMIT = 10;
const CHARACTERS_PER_CLAUSE = 50;

/** How many requirements a task may bring, so that the review stays manageable. Undefined for as many as it takes. */
export function limitFor(viewpoint: Viewpoint, { controls, of, open, focus }: Size): number | undefined {
  if (focus !== undefined) return Math.max(FOCUSED_LIMIT, Math.round(focus.length / CHARACTERS_PER_CLAUSE));
  if (viewpoint !== "controls") return open && controls === of ? OPEN_LIMITS[viewpoint] : undefined;
  const each = open ? 1 : Math.max(OWED_PER_CONTROL, ALLOWANCE / of);
  return each < UNLIMITED_PER_CONTROL ? Math.ceil(each * controls) : undefined;
}

/** Round figures from one large model, for the estimate. */
const TYPICAL_STATEMENTS = { system: 80, threats: 80, gaps: 30, controls: Infinity };

export function typicalStatements(viewpoint: Viewpoint, size: Size): number {
  return Math.min(TYPICAL_STATEMENTS[viewpoint], limitFor(viewpoint, size) ?? UNLIMITED_PER_CONTROL * size.controls);
}
