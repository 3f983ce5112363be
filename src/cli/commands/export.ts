import { type Command, Option } from "commander";
import type { ExportOptions } from "../../app/project/export.js";
import { EXPORT_FORMATS, type ExportFormat } from "../../export/formats.js";
import { methodOption, projectOption, unknownFormat, weightsOption } from "../options.js";
import { warn } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

const FORMATS = Object.entries(EXPORT_FORMATS);

export function define(command: Command): void {
  command
    .addOption(
      new Option("--format <name>", "default: by the file's extension, or md").choices(FORMATS.map(([name]) => name)),
    )
    .option("--out <file>", "default: standard output")
    .option("--baseline <name>", "write this baseline, as it was frozen")
    .option("--element <name>", "only the requirements on this element")
    .option("--owner <name>", "only the requirements of this owner")
    .option("--no-appendix", "leave out the cited passages, and how the list was produced")
    .option("--template <file>", "for docx: take the styles, header and footer of this DOCX or DOTX")
    .option("--all", "for jira: include issues that are up to date")
    .addOption(methodOption())
    .addOption(weightsOption())
    .addOption(projectOption())
    .addHelpText(
      "after",
      `\nFormats:\n${FORMATS.map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}`).join("\n")}`,
    )
    .action(
      async ({
        format: given,
        out,
        baseline,
        element,
        owner,
        appendix,
        template,
        all,
        ...flags
      }: ProjectFlags & ExportOptions & { format?: ExportFormat; out?: string }) => {
        const options = { baseline, element, owner, appendix, template, all };
        const toFile = out !== undefined && out !== "-";
        const format =
          given ?? (toFile ? (formatOf(out) ?? command.error(unknownFormat(out, Object.keys(EXPORT_FORMATS)))) : "md");
        if (toFile) {
          await withProject(flags, (project) => project.exportTo(out, format, options));
          const { extension } = EXPORT_FORMATS[format];
          return warn(
            `Wrote ${out}${out.toLowerCase().endsWith(`.${extension}`) ? "" : `, which is a .${extension} file`}`,
          );
        }
        const content = await withProject(flags, (project) => project.export(format, options));
        if (typeof content !== "string" && process.stdout.isTTY)
          command.error(`error: ${format} is not text. Name a file with --out.`);
        process.stdout.write(content);
      },
    );
}

/** The format that is named as the extension is, of the several that may share it. */
const formatOf = (file: string): ExportFormat | undefined =>
  FORMATS.find(([name]) => file.toLowerCase().endsWith(`.${name}`))?.[0] as ExportFormat | undefined;
