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
  /** If the passage is a reading of a figure: the figure's id, and who last wrote the text. */
  figure?: { id: string; model?: string; correctedBy?: string };
  /** If the passage is an answer or a note from the review: who wrote it, and when. */
  added?: { by: string; at: string };
}

/** An image or a scanned page, which says nothing to the drafting models until it is transcribed. */
export interface Figure extends Omit<Passage, "id" | "text" | "figure" | "added"> {
  /** A digest of what it shows. */
  id: string;
  /** Its alternative text or its file's name. May be empty. */
  label: string;
  /** How many of the files' own passages come before it. */
  position: number;
}

/** What has been made of one figure. */
export interface Transcript {
  /** The figure's. */
  id: string;
  /** Its text is empty for a decoration. */
  reading?: { text: string; model: string };
  correction?: { text: string; by: string; at: string };
  /** The models that turned out to take no images, so that they are not asked again. */
  refusedBy?: string[];
}

/** Text that looks like a key or a password. */
export interface Secret {
  /** A digest of it, with which the user can mark it as a false alarm. */
  id: string;
  /** Such as "a private key". */
  kind: string;
  file: string;
  /** Of the file or, if that is not text, of the text read from it. */
  line: number;
}

export interface Description {
  title: string;
  /** In reading order, with distinct ids. */
  passages: Passage[];
  /** What is left out, such as hidden text or a file that cannot be read, each as a sentence for the user. */
  omissions?: string[];
  /** What its diagram and threat-model files hold. */
  drawings?: Drawing[];
  figures?: Figure[];
  secrets?: Secret[];
  /** The real path of every file that it was read from, includes and images too. */
  files?: string[];
}

/** Where a reader finds the passage. */
export const placeOf = ({ file, heading, page }: Omit<Passage, "id" | "text">): string =>
  [file, page === undefined ? "" : `p. ${page}`, heading].filter(Boolean).join(", ");

export const secretText = ({ kind, file, line }: Secret): string => `${kind} in ${file}, line ${line}`;

export const citation = (passage: Passage): string => `${placeOf(passage)}: “${passage.text}”`;

/** What stands in place of a passage's text once that has been erased. */
export const PURGED = "(purged)";
