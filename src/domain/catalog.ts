export interface Control {
  id: string;
  /** May hold `{placeholders}`, which a run binds to the system's own elements. */
  text: string;
  title?: string;
  /** The id of the family or chapter. */
  family?: string;
  /** What the control derives from, such as "ISO 27002 8.5". */
  reference?: string;
  /** Named sets that a selection can pick, such as "L1" or "starter". */
  tags?: string[];
}

export interface Catalog {
  title: string;
  /** As published; for a file that states none, a digest of its controls. */
  version: string;
  controls: Control[];
}
