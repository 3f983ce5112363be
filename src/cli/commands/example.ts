import type { Command } from "commander";
import { jsonOption, projectOption } from "../options.js";
import { warn } from "../output.js";
import type { ProjectFlags } from "../with-project.js";

export function register(program: Command): void {
  program
    .command("example")
    .description("run the bundled example from recorded replies, with no key and no server")
    .addOption(projectOption("reqfuse-example"))
    .addOption(jsonOption())
    .action(async (flags: ProjectFlags) => {
      const [{ runExample }, { reportWork }] = await Promise.all([
        import("../../app/example.js"),
        import("../report-work.js"),
      ]);
      warn([
        "The example: a fictional clinic's remote monitoring service, against ten controls.",
        "No model is called. Recorded replies are replayed through the real pipeline.",
        "One large model wrote them all: five independent runs, and the merge.",
      ]);
      await reportWork(flags, (watcher) => runExample(flags.project, watcher));
    });
}
