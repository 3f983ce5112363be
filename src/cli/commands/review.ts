import type { Command } from "commander";
import { byOption, methodOption, noOpenOption, portOption, projectOption, weightsOption } from "../options.js";
import type { WorkbenchFlags } from "../workbench.js";

export function define(command: Command): void {
  command
    .addOption(portOption())
    .addOption(noOpenOption())
    .addOption(byOption())
    .addOption(methodOption())
    .addOption(weightsOption())
    .addOption(projectOption())
    .action(async (flags: WorkbenchFlags) => (await import("../workbench.js")).hostWorkbench(flags));
}
