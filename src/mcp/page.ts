import { z } from "zod";
import { digest } from "../domain/digest.js";
import { ReqfuseError } from "../domain/errors.js";

export const PAGE_INPUT = {
  limit: z.int().min(1).max(100).default(20).describe("The most items in this page"),
  cursor: z.string().max(100).optional().describe("The nextCursor of the page before, with the same other arguments"),
};

export const pageSchema = <Item extends z.ZodType>(item: Item) =>
  z.object({
    items: z.array(item),
    total: z.int().describe("The number of items in all pages"),
    nextCursor: z.string().nullable().describe("Null on the last page"),
  });

/** A cursor is a position in one list. Once a decision has changed that list, to go on would skip or repeat items. */
export function pageOf<Item extends { id: string }>(
  all: Item[],
  { limit, cursor }: { limit: number; cursor?: string },
) {
  const cursorAt = (position: number): string => `${position}.${digest(all.slice(0, position).map(({ id }) => id))}`;
  const start = cursor ? Number.parseInt(cursor, 10) : 0;
  if (cursor && !(start > 0 && cursor === cursorAt(start)))
    throw new ReqfuseError(
      "That cursor does not belong to this list, or the list has changed. Start again without one.",
      {
        code: "conflict",
      },
    );
  const end = start + limit;
  return { items: all.slice(start, end), total: all.length, nextCursor: end < all.length ? cursorAt(end) : null };
}
