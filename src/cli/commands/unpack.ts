import type { Command } from "commander";
import { print } from "../output.js";

export function define(command: Command): void {
  command
    .argument("<file>", "a zip from a server, or from pack")
    .argument("<folder>", "a new or empty folder")
    .action(async (file: string, folder: string) => {
      await (await import("../../app/archive/unpack.js")).unpackProject(file, folder);
      print(`The project is in ${folder}.`);
    });
}
