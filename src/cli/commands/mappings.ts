import { type Command, Option } from "commander";
import type { PendingMapping } from "../../app/reuse/pending.js";
import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { describeDecision } from "../../review/decision.js";
import { byOption, jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

interface Flags extends ProjectFlags {
  confirm?: string[];
  decline?: string[];
  by?: string;
}

export function define(command: Command): void {
  command
    .option("--confirm <control...>", 'confirm the mappings of these controls, or "all"')
    .addOption(
      new Option("--decline <control...>", "decline them, so that the next run drafts for those controls").conflicts(
        "confirm",
      ),
    )
    .addOption(byOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(({ confirm, decline, by, ...flags }: Flags) =>
      withProject(flags, async (project) => {
        const pending = project.mappings();
        const named = confirm ?? decline;
        if (!named)
          return flags.json ? printJson(pending) : print((await import("../views/mappings.js")).mappingsView(pending));
        const kind = confirm ? ("trace" as const) : ("untrace" as const);
        const requests = unique(named.flatMap((control) => listedFor(control, pending))).map(
          ({ candidate, control }) => ({ kind, candidate, control }),
        );
        const decisions = await project.decide(requests, { by });
        return flags.json ? printJson(decisions) : print(decisions.map(describeDecision));
      }),
    );
}

function listedFor(control: string, pending: PendingMapping[]): PendingMapping[] {
  const own = pending.filter((mapping) => mapping.control === control);
  const listed = own.length === 0 && control === "all" ? pending : own;
  if (listed.length > 0) return listed;
  throw new ReqfuseError(`No mapping is waiting${control === "all" ? "" : ` for ${control}`}.`, { code: "not-found" });
}
