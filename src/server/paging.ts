import { CallFailure } from "../mcp/failure.js";

/** A cursor is a position, so any replica can continue from it. */
export function pageOf<Item>(
  all: readonly Item[],
  cursor: string | undefined,
  size = Infinity,
): { items: Item[]; nextCursor?: string } {
  if (cursor && !/^\d{1,9}$/.test(cursor))
    throw new CallFailure("invalid", "The cursor must be the nextCursor of the page before.");
  const start = Number(cursor ?? 0);
  const end = start + size;
  return { items: all.slice(start, end), ...(end < all.length && { nextCursor: String(end) }) };
}
