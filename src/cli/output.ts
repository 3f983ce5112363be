import { styleText } from "node:util";

/** Escapes, other control characters and direction overrides: what users' and models' text must not do to a terminal. */
const UNSAFE = /(?!\n)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

type Style = Parameters<typeof styleText>[0];

/** A line of output. Only the program can style one, and its text is always made safe. */
export type OutputLine = string | { text: string; style: Style };

const safe = (text: string): string => text.replace(UNSAFE, " ");

function write(stream: NodeJS.WriteStream, lines: OutputLine[]): void {
  const coloured = stream.isTTY && stream.hasColors();
  const rendered = lines.map((line) => {
    if (typeof line === "string") return safe(line);
    return coloured ? styleText(line.style, safe(line.text)) : safe(line.text);
  });
  if (lines.length > 0) stream.write(`${rendered.join("\n")}\n`);
}

/** Results, to stdout. */
export const print = (lines: OutputLine | OutputLine[]): void => write(process.stdout, [lines].flat());

/** Progress, notes and errors, to stderr. */
export const warn = (lines: OutputLine | OutputLine[]): void => write(process.stderr, [lines].flat());

export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined);
  process.stdout.write(`${json.replace(/[\u007F-\u009F\u202A-\u202E\u2066-\u2069]/g, escaped)}\n`);
}

export const bold = (text: string): OutputLine => ({ text, style: "bold" });
export const dim = (text: string): OutputLine => ({ text, style: "dim" });

/** Text on as many indented lines as the terminal needs; on one when it goes to a pipe, so that grep finds it. */
export function wrapped(text: string, indent = 0): string[] {
  const width = process.stdout.isTTY ? Math.min(process.stdout.columns || 80, 120) - indent : Infinity;
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.map((line) => " ".repeat(indent) + line);
}

/** Aligned columns under a bold header. The first `textColumns` are set left, and the rest, being numbers, right. */
export function table(header: string[], rows: string[][], textColumns = 1): OutputLine[] {
  const widths = header.map((title, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), title.length),
  );
  const line = (cells: string[]): string =>
    cells
      .map((cell, column) =>
        column < textColumns ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0),
      )
      .join("  ")
      .trimEnd();
  return [bold(line(header)), ...rows.map(line)];
}

/** A word as a POSIX shell must be given it, for the commands that we suggest. */
export const shellQuoted = (word: string): string =>
  /^[\w./:@-][\w./:@#-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A heading with each item's lines under it, or nothing if there are no items. */
export const section = <Item>(title: string, items: Item[], linesOf: (item: Item) => OutputLine[]): OutputLine[] =>
  items.length === 0 ? [] : ["", bold(title), ...items.flatMap(linesOf)];
