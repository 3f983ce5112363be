import { z } from "zod";
import { oneLine } from "../text/plain-text.js";

const id = z.string().min(1).max(500);
const ids = z.array(id);
const flag = z.boolean().optional();
const text = z.string().trim().max(20_000, "must not exceed 20,000 characters");
/** A paste can bring zero-width characters, which `trim` leaves. */
const isVisible = (given: string): boolean => /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(given);
const prose = text.min(1, "must not be empty").refine(isVisible, "must not be empty");
const nameOrNone = z.string().trim().max(500, "must not exceed 500 characters");

/** Null, or no text, clears it. */
const clearableAs = (tidy: (given: string) => string) =>
  text
    .transform((given) => (isVisible(given) ? tidy(given) : null))
    .nullable()
    .optional();
const clearable = clearableAs(String);

/** What the kinds of decision build their requests from. */
export const FIELDS = {
  z,
  id,
  ids,
  flag,
  prose,
  name: nameOrNone.min(1, "must not be empty").refine(isVisible, "must not be empty"),
  nameOrNone,
  clearable,
  candidate: {
    candidate: id,
    /** The text that the person had on screen. The decision is refused if it has changed since. */
    seenText: z.string().optional(),
  },
  /** The statements whose other wordings the person has read, and found to add nothing. */
  dismissed: ids.optional(),
  /** Why something was changed. A comparison of baselines shows it. */
  openReason: prose.optional(),
  details: { title: clearableAs(oneLine), rationale: clearable, verification: clearable },
  edit: {
    text: prose.optional(),
    /** The texts are templates. Otherwise they are as people read them, and a link is kept where its value is. */
    template: flag,
    /** The person confirms that the meaning is unchanged, so that nothing is reopened. */
    sameMeaning: flag,
  },
};

export type Fields = typeof FIELDS;
