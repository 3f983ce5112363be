import { tagged } from "./prompt-text.js";

export interface Control {
  id: string;
  /** Its id in its catalogue, where a project has qualified that because another catalogue has it too. */
  publishedId?: string;
  /** The short name of its catalogue in a project. */
  catalogName?: string;
  /** Its id in an OSCAL catalogue, such as "ac-2.1" for AC-2(1). */
  sourceId?: string;
  /** May hold `{placeholders}`, which a run binds to the system's own elements. */
  text: string;
  title?: string;
  /** The id of the family or chapter. */
  family?: string;
  /** What the control derives from, such as "ISO 27002 8.5". */
  reference?: string;
  /** What its publisher says about meeting it. */
  guidance?: string;
  /** What an assessor would check, one objective each. */
  objectives?: string[];
  /** Named sets that a selection can pick, such as "L1" or "starter". */
  tags?: string[];
}

export interface Catalog {
  title: string;
  /** As published; for a file that states none, a digest of its controls. */
  version: string;
  controls: Control[];
  /** A line for each part of the file that was left out. */
  omissions?: string[];
}

/** A control as every prompt shows it. */
export const renderControl = ({ id, title, text }: Control): string =>
  tagged("control", [title, text].filter(Boolean).join("\n"), id);

/** The id of a control that its file gives none: C01, C02 and so on. */
export const numberedControlId = (number: number): string => `C${String(number).padStart(2, "0")}`;
