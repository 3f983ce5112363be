import type { Control } from "../domain/catalog.js";

/** A control, and where its file has it, for the message about a duplicate id. */
export type Entry = Control & { place: string };

/** A catalogue as its format gives it, before the checks that all formats share. */
export interface Listing {
  title?: string;
  version?: string;
  entries: Entry[];
  omissions?: string[];
  /** Of a workbook, those that have the columns of a catalogue. */
  sheets?: string[];
}

export interface Context {
  /** The path or URL, for messages. */
  name: string;
  /** As the user gave it. A profile's links are relative to it. */
  source: string;
  /** The path or URL that the user gave for a profile's catalogue. */
  catalog?: string;
  fetch?: typeof globalThis.fetch;
}

/** A catalogue format that comes as JSON, YAML or XML. */
export interface Format {
  name: string;
  recognises(data: unknown): boolean;
  read(data: unknown, context: Context): Promise<Listing>;
}
