/** Row `i`, column `j` is the similarity of items `i` and `j`. Symmetric. */
export type Matrix = Float64Array[];

export const cell = (matrix: Matrix, row: number, column: number): number => matrix[row]?.[column] ?? 0;

export function matrixOf(size: number, valueAt: (row: number, column: number) => number): Matrix {
  return Array.from({ length: size }, (_, row) => {
    const values = new Float64Array(size);
    for (let column = 0; column < size; column++) values[column] = valueAt(row, column);
    return values;
  });
}

/**
 * Average linkage by the nearest-neighbour chain, in quadratic time: clusters unite while the mean similarity of their
 * items reaches the threshold. Overwrites the matrix.
 */
export function averageLinkage(matrix: Matrix, threshold: number): number[][] {
  const open = new Map(matrix.map((_, item) => [item, [item]]));
  const done: number[][] = [];
  const chain: number[] = [];

  function unite(kept: number, gone: number): void {
    const [ours = [], theirs = []] = [open.get(kept), open.get(gone)];
    const share = ours.length / (ours.length + theirs.length);
    open.delete(gone);
    open.set(kept, ours.concat(theirs));
    const row = matrix[kept] ?? [];
    matrix.forEach((other, at) => {
      other[kept] = share * cell(matrix, kept, at) + (1 - share) * cell(matrix, gone, at);
      row[at] = other[kept];
    });
  }

  while (open.size > 0) {
    const [first = 0] = open.keys();
    const top = chain.pop() ?? first;
    const previous = chain.at(-1);
    // A tie goes to the previous link, or the chain could run in a circle.
    let nearest = previous;
    let best = previous === undefined ? -Infinity : cell(matrix, top, previous);
    for (const other of open.keys()) {
      if (other === top || cell(matrix, top, other) <= best) continue;
      nearest = other;
      best = cell(matrix, top, other);
    }
    if (nearest === undefined || best < threshold) {
      done.push(open.get(top) ?? []);
      open.delete(top);
    } else if (nearest === previous) unite(chain.pop() ?? nearest, top);
    else chain.push(top, nearest);
  }
  return done;
}
