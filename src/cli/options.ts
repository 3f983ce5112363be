import { InvalidArgumentError, Option } from "commander";
import { METHOD_NAMES } from "../fusion/methods.js";

// Options that several commands share. Each is a function, because an Option belongs to one command.

export const projectOption = (folder = "."): Option =>
  new Option("-p, --project <dir>", "the project's folder").default(
    folder,
    folder === "." ? "the current one" : folder,
  );

export const jsonOption = (): Option => new Option("--json", "print JSON");

export const methodOption = (): Option => new Option("--method <name>", "how to rank").choices(METHOD_NAMES);

export const weightsOption = (): Option =>
  new Option("--weights <file>", "weights that were learned on another project");

export const systemOption = (): Option => new Option("--system <path...>", "the system description: files or folders");

export const controlsOption = (): Option =>
  new Option("--controls <source>", 'the catalogue: a path, an https URL or "builtin"');

export const selectOption = (): Option =>
  new Option("--select <ids...>", "which controls: ids, families, wildcards or levels");

export const catalogOption = (): Option =>
  new Option("--catalog <source>", "the catalogue that an OSCAL profile draws on");

export const updatesOption = (): Option =>
  new Option("--updates <catalogue>", "the catalogue that --controls is a new version of, by name or path");

export const sheetOption = (): Option =>
  new Option("--sheet <name>", "the sheet of a workbook to read; repeat it for several").argParser(
    (name, earlier: string[] = []) => [...earlier, name],
  );

export const columnsOption = (): Option =>
  new Option("--columns <pairs>", 'a table\'s columns, by header or letter, such as "id=Ref,text=D"').argParser(
    (text, earlier: Record<string, string> = {}) => {
      // A header may itself hold a comma.
      const pairs = text.split(/,(?=\s*\w+\s*=)/).map((pair) => {
        const [, field, column = ""] = /^\s*(\w+)\s*=(.*)$/s.exec(pair) ?? [];
        if (!field) throw new InvalidArgumentError('Give each as field=column, such as "id=Ref,text=D".');
        return [field, column.trim()];
      });
      return { ...earlier, ...Object.fromEntries(pairs) };
    },
  );

export const criticOption = (): Option =>
  new Option("--critic <spec...>", "models that judge each control's candidates");

export const concurrencyOption = (): Option =>
  new Option("--concurrency <n>", "the most calls at once to one endpoint").argParser(wholeNumber);

export const budgetOption = (): Option =>
  new Option("--budget <dollars>", "the most that this command may spend").argParser((text) =>
    number(text.replace(/^\$/, "")),
  );

export const timeoutOption = (): Option =>
  new Option("--timeout-seconds <n>", "how long one attempt at a call may take").argParser(number);

export const trustOption = (): Option =>
  new Option("--trust", "consent to the hosts and files that reqfuse.yaml names, until they change");

export const byOption = (): Option => new Option("--by <name>", "who decides (default: the operating system's user)");

export const dataOption = (): Option => new Option("--data <dir>", "the server's own folder").makeOptionMandatory();

export const databaseOption = (): Option =>
  new Option("--database <url>", "a PostgreSQL URL (default: SQLite, in that folder)").env("REQFUSE_DATABASE");

export const portOption = (help = "the workbench's port (default: 4870, or any that is free)"): Option =>
  new Option("--port <n>", help).argParser((text) => {
    if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a port from 0 to 65535.");
    return Number(text);
  });

export const noOpenOption = (): Option => new Option("--no-open", "print the workbench's address, and open no browser");

export function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

/** For an option that takes several values. */
export const each =
  <Value>(parse: (text: string) => Value) =>
  (text: string, earlier: Value[] = []): Value[] => [...earlier, ...text.split(",").map(parse)];

/** For an --out whose extension names no format. */
export const unknownFormat = (file: string, formats: string[]): string =>
  `error: name the format of ${file} with --format, as one of ${formats.join(", ")}.${/\.pdf$/i.test(file) ? " For a PDF, print the html." : ""}`;
