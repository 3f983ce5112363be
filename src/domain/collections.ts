/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function byId<Item extends { id: string }>(items: Iterable<Item>): Map<string, Item> {
  const index = new Map<string, Item>();
  for (const item of items) index.set(item.id, item);
  return index;
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

export const sumOf = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + amountOf(item), 0);

export const chunksOf = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));

/** The items in order, in as few runs as keep each within a total size. An item that is larger stands alone. */
export function chunksBySize<Item>(items: Item[], sizeOf: (item: Item) => number, limit: number): Item[][] {
  const packs: Item[][] = [];
  let left = 0;
  for (const item of items) {
    const size = sizeOf(item);
    if (size > left || packs.length === 0) {
      packs.push([]);
      left = limit;
    }
    packs.at(-1)?.push(item);
    left -= size;
  }
  return packs;
}

/** Does some work once for each key. With a `WeakMap` as `done`, a result lasts only as long as its key. */
export function memoize<Key, Value>(
  work: (key: Key) => Value,
  done: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown } = new Map(),
): (key: Key) => Value {
  return (key) => {
    let value = done.get(key);
    if (value === undefined) {
      value = work(key);
      done.set(key, value);
    }
    return value;
  };
}
