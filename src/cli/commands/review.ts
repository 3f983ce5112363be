import type { Command } from "commander";
import { byOption, methodOption, noOpenOption, portOption, projectOption, weightsOption } from "../options.js";
import type { WorkbenchFlags } from "../workbench.js";

export function register(program: Command): void {
  program
    .command("review")
    .description("open the workbench: start a project, review its queue and export, in a browser")
    .addOption(portOption())
    .addOption(noOpenOption())
    .addOption(byOption())
    .addOption(methodOption())
    .addOption(weightsOption())
    .addOption(projectOption())
    .action(async (flags: WorkbenchFlags) => (await import("../workbench.js")).hostWorkbench(flags));
}
