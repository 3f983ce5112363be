import type { ConsentCheck } from "../app/consent/consent.js";
import { userConsent } from "../app/consent/user-consent.js";
import { usesOf } from "../app/consent/uses.js";
import { idsNaming } from "../app/consent/wanted.js";

/** A form is filled in from `reqfuse.yaml`, so values sent back unchanged do not count as the user's consent. */
export const formConsent =
  (folder: string): ConsentCheck =>
  async (request) => {
    const { readConfig } = await import("../app/config/file.js");
    const prefilled = idsNaming(folder, usesOf(await readConfig(folder)));
    return userConsent({ ...request, named: request.named.filter((id) => !prefilled.includes(id)) });
  };
