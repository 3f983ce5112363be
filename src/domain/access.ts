/** A file that a command would read, or a host that it would contact. */
export interface Access {
  kind: "description" | "catalogue" | "weights" | "model-file" | "download" | "host";
  /** A file's real path, or a URL without its secrets. */
  target: string;
  /** What consent to it is kept under. */
  id: string;
}

const ACTIONS: Record<Access["kind"], string> = {
  description: "Read as the description",
  catalogue: "Read as the catalogue",
  weights: "Read as weights",
  "model-file": "Run as a model",
  download: "Download",
  host: "Send to",
};

export const describeAccess = ({ kind, target }: Access): string => `${ACTIONS[kind]}: ${target}`;
