import { resolve } from "node:path";
import { type Access, describeAccess } from "../../domain/access.js";
import type { Description } from "../../domain/description.js";
import { ReqfuseError } from "../../domain/errors.js";
import { isWithin, realPath } from "../../files/real-path.js";
import type { Environment } from "../../models/transport.js";
import { userConsent } from "./user-consent.js";
import { accessFor, idsNaming, type Uses, type WantedAccess } from "./wanted.js";

interface ConsentRequest {
  /** The project's folder. */
  project: string;
  wanted: WantedAccess[];
  /** The ids of what the user has named in this command. */
  named: string[];
  /** The ids of what the user has just been shown, and has agreed to. */
  trusted: string[];
  /** False when the command is to change nothing. */
  remember: boolean;
  onNote?(note: string): void;
}

/** Decides what a command may read and contact, and returns what it may not. */
export type ConsentCheck = (request: ConsentRequest) => Access[] | Promise<Access[]>;

export interface ConsentOptions {
  /** Consents to the hosts and files that `reqfuse.yaml` names: to all of them, or to those with these ids. */
  trust?: boolean | string[];
  /** Default: what this user has named or trusted on this machine is allowed. */
  consent?: ConsentCheck;
}

interface Command extends ConsentOptions {
  project?: string;
  env?: Environment;
  onNote?(note: string): void;
  /** Those of its uses that the user named, as opposed to `reqfuse.yaml`. */
  named?: Uses;
  dryRun?: boolean;
}

export interface Clearance {
  access: Access[];
  /** The part of `access` that lacks consent. */
  refused: Access[];
}

/** Lists the files and hosts that a command would use, and asks whether it may. Contacts none of them. */
export async function checkConsent(uses: Uses, command: Command): Promise<Clearance> {
  const { project = ".", env = process.env, trust, consent = userConsent, dryRun, onNote } = command;
  const access = await accessFor(project, uses, env);
  // A file of the project's own needs consent only to be sent somewhere.
  const own = realPath(project);
  const isHarmless = ({ kind, target }: Access): boolean =>
    kind !== "download" && (kind === "weights" || !uses.models?.length) && isWithin(target, own);
  const wanted = access.filter((each) => !isHarmless(each));
  const trusted = wanted.map(({ id }) => id).filter((id) => (Array.isArray(trust) ? trust.includes(id) : trust));
  const named = idsNaming(project, command.named ?? {});
  const refused = await consent({ project, wanted, named, trusted, remember: !dryRun || trusted.length > 0, onNote });
  return { access: access.map(plain), refused: refused.map(plain) };
}

const plain = ({ kind, target, id }: Access): Access => ({ kind, target, id });

/** As `checkConsent`, but throws what is refused. A dry run sends nothing, so only a download needs consent there. */
export async function requireConsent(uses: Uses, command: Command): Promise<Clearance> {
  const clearance = await checkConsent(uses, command);
  const { refused } = clearance;
  const catalogueDownload = ({ id }: Access): boolean => id.startsWith("download ");
  if (!(command.dryRun ? refused.some(catalogueDownload) : refused.length > 0)) return clearance;
  if (uses.described || !uses.system?.length) throw consentError(refused);
  // The user is about to be asked, so the list must also have the files that the description includes.
  const { filesRead } = await import("../../documents/read-description.js");
  const described = await filesRead(uses.system.map((path) => resolve(command.project ?? ".", path))).catch(() => []);
  return requireConsent({ ...uses, described }, command);
}

/** Asks before `read` opens any file, and again for the files that the description turns out to include. */
export async function readWithConsent<Sources extends { description: Description | undefined }>(
  uses: Uses,
  command: Command,
  read: () => Promise<Sources>,
): Promise<Clearance & { sources: Sources }> {
  await requireConsent(uses, { ...command, onNote: undefined });
  const sources = await read();
  return { sources, ...(await requireConsent({ ...uses, described: sources.description?.files ?? [] }, command)) };
}

const consentError = (refused: Access[]): ReqfuseError =>
  new ReqfuseError(
    [
      "Nothing was sent. These come from the project's settings, and need your consent:",
      ...refused.map((each) => `  ${describeAccess(each)}`),
    ].join("\n"),
    { setting: "trust", access: refused },
  );
