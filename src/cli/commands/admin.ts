import type { Command } from "commander";
import type { DataOptions } from "../../team/database.js";
import { databaseOption, dataOption } from "../options.js";
import { print, warn } from "../output.js";

export function define(command: Command): void {
  command
    .command("backup")
    .description("copy a SQLite server's database, even while it runs")
    .argument("<file>", "a new file")
    .addOption(dataOption())
    .action(async (file: string, { data }: DataOptions) => {
      (await import("../../team/database.js")).backUp(data, file);
      print(`Backed up to ${file}.`);
    });
  command
    .command("link")
    .description("make a sign-in link, for when no administrator can sign in")
    .argument("<name>", "the account's name")
    .addOption(dataOption())
    .addOption(databaseOption())
    .action(async (name: string, options: DataOptions) => {
      const path = await (await import("../../team/sign-in.js")).issueRecoveryLink(name, options);
      warn("Append this to the server's address. The link works once:");
      print(path);
    });
}
