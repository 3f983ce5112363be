/**
 * A `map` for a list that comes again and again with few changes. It redoes only the places where the item, or its
 * partner, is another object than last time: comparing references is many times quicker than following them.
 * Every call returns the same array, updated.
 */
export function remapper<Item extends object, Value, Partner = undefined>(
  work: (item: Item, partner: Partner | undefined) => Value,
): (items: readonly Item[], partners?: readonly (Partner | undefined)[]) => readonly Value[] {
  const [lastItems, lastPartners, values]: [Item[], (Partner | undefined)[], Value[]] = [[], [], []];
  return (items, partners) => {
    if (items.length < values.length) for (const list of [lastItems, lastPartners, values]) list.length = items.length;
    for (let at = 0; at < items.length; at++) {
      const item = items[at] as Item;
      const partner = partners?.[at];
      if (at < values.length && item === lastItems[at] && (!partners || partner === lastPartners[at])) continue;
      values[at] = work(item, partner);
      lastItems[at] = item;
      if (partners) lastPartners[at] = partner;
    }
    return values;
  };
}
