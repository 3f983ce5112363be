import { capitalised } from "../src/text/plain-text.js";

export const formatTime = (iso: string): string =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** "template-drift" as "Template drift". */
export const label = (name: string): string => capitalised(name.replaceAll("-", " "));
