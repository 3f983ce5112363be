import type { Drawing } from "./system-model.js";

/** A citable piece of the system description. */
export interface Passage {
  /** A digest of the text, so that a citation survives every edit but one to the passage itself. */
  id: string;
  /** The file's name, relative to the folder that the user gave. Never an absolute path. */
  file: string;
  /** The headings above the passage, outermost first, joined by " › ". Empty before the first heading. */
  heading: string;
  page?: number;
  text: string;
}

export interface Description {
  title: string;
  /** In reading order, with distinct ids. */
  passages: Passage[];
  /** What could not be read, such as a scanned page, each as a sentence for the user. */
  omissions?: string[];
  /** What its diagram and threat-model files hold. */
  drawings?: Drawing[];
}

/** Where a reader finds the passage. */
export const placeOf = ({ file, heading, page }: Omit<Passage, "id" | "text">): string =>
  [file, page === undefined ? "" : `p. ${page}`, heading].filter(Boolean).join(", ");

export const citation = (passage: Passage): string => `${placeOf(passage)}: “${passage.text}”`;
