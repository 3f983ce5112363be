import { unique } from "../../domain/collections.js";
import { type Description, type Secret, secretText } from "../../domain/description.js";
import { ReqfuseError } from "../../domain/errors.js";
import { formatList } from "../../domain/wording.js";
import type { Config } from "../config/schema.js";

/** Those that the user has not said to be false alarms. */
export const secretsOf = (description: Description | undefined, { allowSecrets = [] }: Config): Secret[] =>
  description?.secrets?.filter(({ id }) => !allowSecrets.includes(id)) ?? [];

/** Stops whatever would send a description with a key or a password in it. */
export function requireNoSecrets(description: Description | undefined, config: Config): void {
  const secrets = secretsOf(description, config);
  if (secrets.length === 0) return;
  throw new ReqfuseError(
    `Nothing was sent, because the description seems to contain a secret: ${formatList(secrets.map(secretText))}. Remove it, or leave the file out.`,
    {
      file: secrets[0]?.file,
      setting: "allowSecrets",
      choices: unique(secrets.map(({ id }) => id)),
    },
  );
}
