import type { Command } from "commander";
import { jsonOption, noOpenOption, portOption, projectOption } from "../options.js";
import { warn } from "../output.js";
import type { ProjectFlags } from "../with-project.js";
import type { WorkbenchFlags } from "../workbench.js";

export function define(command: Command): void {
  command
    .addOption(projectOption("reqfuse-example"))
    .addOption(portOption())
    .addOption(noOpenOption())
    .addOption(jsonOption())
    .action(async (flags: ProjectFlags & WorkbenchFlags) => {
      const [{ runExample }, { reportWork }] = await Promise.all([
        import("../../app/example.js"),
        import("../report-work.js"),
      ]);
      warn([
        "The example: a fictional clinic's remote monitoring service, against ten controls.",
        "No model is called. Recorded replies are replayed through the real pipeline.",
        "One large model wrote them all: the system model, four runs from different viewpoints, and the merge.",
      ]);
      await reportWork(flags, (watcher) => runExample(flags.project, watcher));
      // The report ends with the command that opens the workbench, which is all that a script or a log needs.
      if (flags.json || !process.stdin.isTTY || !process.stdout.isTTY) return;
      await (await import("../workbench.js")).hostWorkbench(flags);
    });
}
