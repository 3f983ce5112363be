import type { Vector } from "./vectors.js";

/** Rows of a sparse matrix, end to end. Row `r` has the cells from `starts[r]` up to `starts[r + 1]`. */
export interface SparseRows {
  starts: Int32Array;
  columns: Int32Array;
  weights: Float64Array;
  /** The number of columns. */
  width: number;
}

/** Each new stem is given the next column, and added to `stems`. */
export function rowsOf(vectors: readonly Vector[], stems: Map<string, number>): SparseRows {
  const starts = new Int32Array(vectors.length + 1);
  for (const [row, { size }] of vectors.entries()) starts[row + 1] = (starts[row] ?? 0) + size;
  const [columns, weights] = [new Int32Array(starts.at(-1) ?? 0), new Float64Array(starts.at(-1) ?? 0)];
  let cell = 0;
  for (const vector of vectors) {
    vector.forEach((weight, stem) => {
      columns[cell] = stems.get(stem) ?? stems.set(stem, stems.size).size - 1;
      weights[cell++] = weight;
    });
  }
  return { starts, columns, weights, width: stems.size };
}

export function transposed(rows: SparseRows): SparseRows {
  const { width } = rows;
  const starts = new Int32Array(width + 1);
  for (const column of rows.columns) starts[column + 1] = (starts[column + 1] ?? 0) + 1;
  for (let column = 0; column < width; column++) starts[column + 1] = (starts[column + 1] ?? 0) + (starts[column] ?? 0);
  const [next, columns, weights] = [starts.slice(), rows.columns.slice(), rows.weights.slice()];
  for (let [row, cell] = [0, 0]; cell < columns.length; cell++) {
    while (cell >= (rows.starts[row + 1] ?? 0)) row++;
    const column = rows.columns[cell] ?? 0;
    const at = next[column] ?? 0;
    next[column] = at + 1;
    columns[at] = row;
    weights[at] = rows.weights[cell] ?? 0;
  }
  return { starts, columns, weights, width: rows.starts.length - 1 };
}

export function dotProduct({ starts, columns, weights }: SparseRows, row: number, dense: Float64Array): number {
  let product = 0;
  for (let cell = starts[row] ?? 0, end = starts[row + 1] ?? 0; cell < end; cell++)
    product += (weights[cell] ?? 0) * (dense[columns[cell] ?? 0] ?? 0);
  return product;
}

/** Sums of rows, and the columns whose sum has reached `bar`. */
export interface RowSum {
  sums: Float64Array;
  bar: number;
  reached: number[];
}

export function addRow(
  { starts, columns, weights }: SparseRows,
  row: number,
  times: number,
  { sums, bar, reached }: RowSum,
): void {
  for (let cell = starts[row] ?? 0, end = starts[row + 1] ?? 0; cell < end; cell++) {
    const column = columns[cell] ?? 0;
    const before = sums[column] ?? 0;
    const after = before + times * (weights[cell] ?? 0);
    sums[column] = after;
    if (after >= bar && before < bar) reached.push(column);
  }
}
