/** ASVS levels are cumulative: what level 1 needs, levels 2 and 3 need too. */
export const levelsFrom = (lowest: number): string[] => ["L1", "L2", "L3"].slice(lowest - 1);

/** Keeps the words of each Markdown link, and drops ASVS 4's trailing cross-references, such as "(C1, C2)". */
export const withoutLinks = (text: string): string =>
  text
    .replace(/\[([^[\]]*)\]\((?:https?:|#|\.\.?\/)(?:[^\s()]|\([^\s()]*\)){0,500}\)/g, "$1")
    .replace(/ ?\(C\d+(?:, ?C\d+)*\)/g, "")
    .trim();
