import { fold } from "./words.js";

const MODALS =
  /\b(?:shall|must|should|(?:is|are)[ -]required[ -]to|debe[nr]?a?n?|muss|mussen|darf|durfen|soll(?:en|ten?)?|doi(?:t|vent)|devra|deve(?:m|ra)?|devono|moet(?:en)?)\b|必须|应当|不得|禁止|ならない/;

/** Whether a text says that something shall or shall not be, in one of the languages that reqfuse knows best. */
export const obliges = (text: string): boolean => MODALS.test(fold(text));

/** What follows a text's first "shall" or the like. Empty if it has none. */
export const demandOf = (text: string): string => fold(text).split(MODALS).slice(1).join(" ");

/** Whether a text says something, where a title only names it. */
export const isSentence = (text: string): boolean =>
  /[.;:。]$/.test(text) || text.split(" ", 9).length > 8 || obliges(text);
