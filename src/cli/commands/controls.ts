import type { Command } from "commander";
import type { CatalogOptions } from "../../catalogs/read-catalog.js";
import { plural } from "../../domain/wording.js";
import { catalogOption, columnsOption, jsonOption, selectOption, sheetOption } from "../options.js";
import { bold, print, printJson, warn, wrapped } from "../output.js";

export function define(command: Command): void {
  command
    .argument("[source]", "a path or an https URL", "builtin")
    .addOption(selectOption())
    .addOption(catalogOption())
    .addOption(sheetOption())
    .addOption(columnsOption())
    .addOption(jsonOption())
    .action(async (source: string, flags: CatalogOptions & { json?: boolean }) => {
      const { readCatalog } = await import("../../catalogs/read-catalog.js");
      const { title, version, controls, omissions = [] } = await readCatalog(source, flags);
      warn(omissions);
      if (flags.json) return printJson(controls);
      print(
        controls.flatMap((control) => [
          bold([control.id, control.title, control.reference].filter(Boolean).join("  ")),
          ...wrapped(control.text, 2),
        ]),
      );
      warn(`${plural(controls.length, "control")} of ${title}, version ${version}`);
    });
}
