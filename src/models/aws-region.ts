import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "ini";
import type { Environment } from "./transport.js";

/** The region in a model's ARN, or else where AWS's own tools find one. Known before any sign-in, so that the host is. */
export function awsRegion(env: Environment, model: string): string | undefined {
  const named = /^arn:[^:]+:bedrock:([^:]+):/.exec(model)?.[1] || env.AWS_REGION || env.AWS_DEFAULT_REGION;
  const file = env.AWS_CONFIG_FILE || join(env.HOME || homedir(), ".aws", "config");
  if (named || !existsSync(file)) return named || undefined;
  const profile = env.AWS_PROFILE || "default";
  const section = profile === "default" ? profile : `profile ${profile}`;
  // The parser reads each dot in a section's name as a level of nesting.
  return section.split(".").reduce((level, name) => level?.[name], parse(readFileSync(file, "utf8")))?.region;
}
