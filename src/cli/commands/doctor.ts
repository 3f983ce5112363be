import type { Command } from "commander";
import type { DoctorOptions } from "../../app/doctor.js";
import { jsonOption, projectOption, timeoutOption, trustOption } from "../options.js";
import { print, printJson } from "../output.js";

export function define(command: Command): void {
  command
    .option("--model <spec...>", "provider:name[@URL] (default: the project's models)")
    .addOption(timeoutOption())
    .addOption(trustOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async ({ model: models, json, ...options }: DoctorOptions & { model?: string[]; json?: boolean }) => {
      const found = await (await import("../../app/doctor.js")).doctor({ ...options, models });
      if (found.some(({ problem }) => problem)) process.exitCode = 1;
      if (json) return printJson(found);
      print(
        found.flatMap(({ model, host, problem, notes }) => [
          problem ? `failed  ${problem}` : `ok      ${model} answers at ${host}`,
          ...notes.map((note) => `        note: ${note}`),
        ]),
      );
    });
}
