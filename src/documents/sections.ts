import type { Block } from "../files/blocks.js";

/** A heading is repeated with every passage under it. A longer one is a paragraph in a heading's style. */
const LONGEST_HEADING = 300;

/** The blocks under one heading, on one page. */
interface Section {
  heading: string;
  page?: number;
  blocks: Block[];
}

export function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [];
  let headings: Block[] = [];
  let open: Section | undefined;
  for (const [index, block] of blocks.entries()) {
    if (block.kind === "heading" && block.text && block.text.length <= LONGEST_HEADING) {
      const above = headings.filter((heading) => levelOf(heading) < levelOf(block));
      if (above.length < headings.length) open = undefined;
      headings = above;
      // A heading with nothing under it would appear in no passage, so it is read as text.
      if (leadsSomething(block, blocks[index + 1])) {
        headings.push(block);
        open = undefined;
        if (block.images)
          sections.push({ heading: pathOf(headings), page: block.page, blocks: [{ ...block, text: "" }] });
        continue;
      }
    }
    if (!open || open.page !== block.page) {
      open = { heading: pathOf(headings), page: block.page, blocks: [] };
      sections.push(open);
    }
    open.blocks.push(block);
  }
  return sections;
}

const pathOf = (headings: Block[]): string => headings.map(({ text }) => text).join(" › ");

const levelOf = ({ level = 1 }: Block): number => level;

const leadsSomething = (heading: Block, next: Block | undefined): boolean =>
  next !== undefined && (next.kind !== "heading" || levelOf(next) > levelOf(heading));
