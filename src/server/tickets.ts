import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { ReqfuseError } from "../domain/errors.js";

export const newSecret = (): string => randomBytes(24).toString("base64url");

/** One thing behind an address that cannot be guessed, for a browser that navigates to it and so can send no token. */
export class Ticket<Content> {
  readonly route: string;
  readonly #folder: string;
  #held: { secret: string; content: Content } | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    this.route = `${folder}/:secret`;
  }

  /** Returns the new address. The one before it stops working. */
  issue(content: Content): string {
    this.#held = { secret: newSecret(), content };
    return `${this.#folder}/${this.#held.secret}`;
  }

  read({ req }: Context): Content {
    if (this.#held && this.#held.secret === req.param("secret")) return this.#held.content;
    throw new ReqfuseError("This address has expired. Go back to the workbench.", {
      code: "not-found",
    });
  }

  revoke(): void {
    this.#held = undefined;
  }
}
