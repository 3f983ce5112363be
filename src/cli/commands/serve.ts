import { type Command, Option } from "commander";
import { ReqfuseError } from "../../domain/errors.js";
import type { TeamOptions } from "../../team/serve.js";
import { databaseOption, dataOption, portOption, wholeNumber } from "../options.js";
import { print } from "../output.js";

interface Flags extends TeamOptions {
  openidIssuer?: string;
  openidClient?: string;
}

export function define(command: Command): void {
  command
    .addOption(dataOption())
    .addOption(databaseOption())
    .addOption(portOption("the port to listen on (default: 4871)"))
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .addOption(new Option("--url <origin>", "the server's public https address").env("REQFUSE_URL"))
    .option("--trust-proxy", "take a client's address from X-Forwarded-For")
    .addOption(new Option("--openid-issuer <url>", "the OpenID Connect provider").env("REQFUSE_OPENID_ISSUER"))
    .addOption(
      new Option("--openid-client <id>", "the client's id; its secret is read from REQFUSE_OPENID_SECRET").env(
        "REQFUSE_OPENID_CLIENT",
      ),
    )
    .option("--session-days <n>", "how long a sign-in lasts (default: 14)", wholeNumber)
    .option("--rate-limit <n>", "the most requests a minute from one account (default: 6000)", wholeNumber)
    .option("--quota <mb>", "the most megabytes of uploads in one project (default: 400)", wholeNumber)
    .action(serve);
}

async function serve({ openidIssuer: issuer, openidClient: clientId, ...options }: Flags): Promise<void> {
  if (!issuer !== !clientId) throw new ReqfuseError("Give both --openid-issuer and --openid-client, or neither.");
  const openid = issuer && clientId ? { issuer, clientId, clientSecret: process.env.REQFUSE_OPENID_SECRET } : undefined;
  const { serveTeam } = await import("../../team/serve.js");
  const { url, setupUrl, close } = await serveTeam({ ...options, openid });
  const interrupted = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  print(setupUrl ? [url, `Open this link, once, to become the first administrator: ${setupUrl}`] : url);
  await interrupted;
  await close();
}
