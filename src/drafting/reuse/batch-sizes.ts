// Apart from the prompts, so that counting the calls that are due loads no schema.

import { LONGEST_REPLY } from "../room.js";

/** A control with as many links as it may have. */
export const REPLY_TOKENS_PER_CONTROL = 320;
export const REPLY_TOKENS_PER_REQUIREMENT = 250;

export const CONTROLS_PER_MAPPING = LONGEST_REPLY / REPLY_TOKENS_PER_CONTROL;
export const REQUIREMENTS_PER_ADAPTATION = LONGEST_REPLY / REPLY_TOKENS_PER_REQUIREMENT;
