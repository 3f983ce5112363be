import { unique } from "../domain/collections.js";

/** A reason as an export may quote it: without asides such as "(P3, P4)", whose labels only the prompt had. */
export const withoutLabels = (reason: string): string => reason.replace(/ ?[([]P\d+(?:[,;–-] ?P\d+)*[)\]]/g, "").trim();

/** The passages that a model's citations name, and the citations that lead nowhere. */
export function citationsOf(
  citations: string[],
  brief: { cited(label: string): string | undefined },
): { passages: string[]; unknownCitations?: string[] } {
  const labels = citations.flatMap((citation) => citation.split(/[,;]/)).filter((label) => label.trim());
  const unknown = labels.filter((label) => !brief.cited(label));
  return {
    passages: unique(labels.flatMap((label) => brief.cited(label) ?? [])),
    unknownCitations: unknown.length > 0 ? unknown : undefined,
  };
}
