import { patternOf } from "./polarity-words.js";
import { fold } from "./words.js";

const MODALS = new RegExp(
  patternOf(`shall must should (?:is|are)_required_to debe[nr]?a?n? muss mussen darf durfen soll(?:en|ten?)?
    doi(?:t|vent) devra deve(?:m|ra)? devono moet(?:en)? 必须 应当 不得 禁止 ならない`),
);

/** Whether a text says that something shall or shall not be, in one of the languages that reqfuse knows best. */
export const obliges = (text: string): boolean => MODALS.test(fold(text));
