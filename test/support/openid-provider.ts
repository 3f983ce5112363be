import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { onTestFinished } from "vitest";
import { freePort } from "./postgres.js";

/** A real OpenID provider on loopback. Its sign-in page takes any login, and the name is the login up to a slash. */
export async function startProvider(callback: string) {
  const port = await freePort();
  const issuer = `http://localhost:${port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: "reqfuse", client_secret: "the client's secret", redirect_uris: [callback] }],
    claims: { openid: ["sub"], profile: ["name"], email: ["email"] },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, name: sub.split("/")[0], email: "shared@example.com" }),
    }),
    pkce: { required: () => true },
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["for tests"] },
    ttl: { Interaction: 60, Session: 60, Grant: 60, AccessToken: 60, IdToken: 60 },
    // Its built-in pages would load a font from another host.
    features: { devInteractions: { enabled: false } },
  });

  const server = createServer(async (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return provider.callback()(request, response);
    if (request.method === "GET")
      return response.setHeader("Content-Type", "text/html").end('<form method="post"><input name="login"></form>');
    const accountId = new URLSearchParams(await text(request)).get("login");
    const grant = new provider.Grant({ accountId, clientId: "reqfuse" });
    grant.addOIDCScope("openid profile email");
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { issuer, clientId: "reqfuse", clientSecret: "the client's secret" };
}
