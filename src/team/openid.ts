import * as client from "openid-client";
import { ReqfuseError } from "../domain/errors.js";
import { isLoopback } from "../server/guards.js";
import type { Identity } from "./accounts.js";

export interface ProviderOptions {
  issuer: string;
  clientId: string;
  clientSecret?: string;
}

/** What ties the provider's answer to the browser that asked. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

const LONGEST_NAME = 150;

const claimText = (claim: unknown): string | undefined =>
  (typeof claim === "string" && claim.replace(/\p{C}/gu, "").trim().slice(0, LONGEST_NAME)) || undefined;

/** An OpenID Connect provider, used by the authorisation code flow with PKCE. */
export class Provider {
  readonly #options: ProviderOptions;
  #configuration: client.Configuration | undefined;

  constructor(options: ProviderOptions) {
    const url = URL.canParse(options.issuer) ? new URL(options.issuer) : undefined;
    if (!url || (url.protocol !== "https:" && !isLoopback(url.host)))
      throw new ReqfuseError("The OpenID issuer must be an https URL.");
    this.#options = options;
  }

  async begin(callback: string): Promise<{ url: string; attempt: Attempt }> {
    const attempt = {
      state: client.randomState(),
      nonce: client.randomNonce(),
      verifier: client.randomPKCECodeVerifier(),
    };
    const url = client.buildAuthorizationUrl(await this.#discover(), {
      redirect_uri: callback,
      scope: "openid profile email",
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await client.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, attempt };
  }

  /** `answer` is the callback's address, with the provider's parameters. */
  async finish(answer: URL, { state, nonce, verifier }: Attempt): Promise<Identity> {
    const configuration = await this.#discover();
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier, idTokenExpected: true };
    const tokens = await client.authorizationCodeGrant(configuration, answer, checks);
    const token = tokens.claims() as client.IDToken;
    // Some providers put the profile in the ID token, and others give it only on request.
    const asks = !token.name && configuration.serverMetadata().userinfo_endpoint;
    const profile = asks ? await client.fetchUserInfo(configuration, tokens.access_token, token.sub) : token;
    const email = claimText(profile.email);
    return {
      identity: JSON.stringify([token.iss, token.sub]),
      name:
        claimText(profile.name) ?? claimText(profile.preferred_username) ?? email ?? claimText(token.sub) ?? "Unnamed",
      email: (profile.email_verified !== false && email) || null,
    };
  }

  /** Not done at the start, so that a provider's outage keeps nobody out who is signed in. */
  async #discover(): Promise<client.Configuration> {
    const { issuer, clientId, clientSecret } = this.#options;
    const url = new URL(issuer);
    const execute = url.protocol === "http:" ? [client.allowInsecureRequests] : [];
    this.#configuration ??= await client
      .discovery(url, clientId, clientSecret, undefined, { execute })
      .catch((cause) => {
        throw new ReqfuseError(
          `The sign-in provider at ${url.host} did not give a valid OpenID Connect response. Try again later.`,
          {
            code: "failed",
            cause,
          },
        );
      });
    return this.#configuration;
  }
}
