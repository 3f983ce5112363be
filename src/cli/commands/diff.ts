import { type Command, Option } from "commander";
import { DIFF_FORMATS, type DiffFormat } from "../../export/formats.js";
import { jsonOption, projectOption, unknownFormat } from "../options.js";
import { print, printJson, warn } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

type Flags = ProjectFlags & { format?: DiffFormat; out?: string; template?: string };

const FORMATS = Object.keys(DIFF_FORMATS) as DiffFormat[];

export function define(command: Command): void {
  command
    .argument("<old>", "a baseline")
    .argument("[new]", "a later baseline (default: the current draft)")
    .addOption(new Option("--format <name>", "write a document; default: by the file's extension").choices(FORMATS))
    .option("--out <file>", "where to write the document")
    .option("--template <file>", "for docx: take the styles, header and footer of this DOCX or DOTX")
    .addOption(projectOption())
    .addOption(jsonOption().conflicts(["format", "out"]))
    .action(async (older: string, newer: string | undefined, { format: given, out, template, ...flags }: Flags) => {
      const format = given ?? FORMATS.find((name) => out?.toLowerCase().endsWith(`.${name}`));
      if (out !== undefined && !format) command.error(unknownFormat(out, FORMATS));
      if (format === "docx" && out === undefined) command.error("error: docx is not text. Name a file with --out.");
      if (format !== "docx" && template !== undefined) command.error("error: --template is only for docx.");
      const diff = await withProject(flags, (project) => project.diff(older, newer));
      if (flags.json) return printJson(diff);
      if (!format) return print((await import("../views/diff.js")).diffView(diff));

      const content = await (await import("../../app/export-diff.js")).exportDiff(diff, format, { template });
      if (out === undefined) return void process.stdout.write(content);
      const { writeOutputs } = await import("../../app/write-outputs.js");
      await writeOutputs(new Map([[out, content]]), { folder: flags.project, inputs: template ? [template] : [] });
      warn(`Wrote ${out}`);
    });
}
