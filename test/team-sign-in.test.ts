import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveTeam } from "../src/team/serve.js";
import { issueRecoveryLink } from "../src/team/sign-in.js";
import { scratch } from "./support/scratch.js";
import { addProject, bareServer, teamServer } from "./support/team.js";
import { clientOf, secretIn, signInWith } from "./support/team-client.js";

function skipDays(days) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * 86_400_000 });
  onTestFinished(() => void vi.useRealTimers());
}

test("the first link makes the administrator once, and is not offered again", async () => {
  const { url, setupUrl, stranger, data, close } = await bareServer();
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  expect([await stranger.status("GET /projects"), await stranger.status("GET /unknown")]).toEqual([401, 401]);
  expect(await stranger.status("POST /sign-in", {})).toBe(401);
  const admin = await signInWith(url, setupUrl, "Ann");
  expect(await admin.ask("GET /me")).toMatchObject({ name: "Ann", administrator: true });
  await expect(signInWith(url, setupUrl, "Eve")).rejects.toThrow(/401/);
  await expect(bareServer({ data })).rejects.toThrow(/Another server/);

  await close();
  const again = await bareServer({ data });
  expect([again.setupUrl, await admin.at(again.url).status("GET /me")]).toEqual(["", 200]);
  const recovered = await signInWith(again.url, await issueRecoveryLink("Ann", { data }));
  expect(await recovered.ask("GET /me")).toMatchObject({ name: "Ann" });
});

test("links, sessions and tokens expire, and none is stored or logged as it is", async () => {
  const { url, admin, data, log } = await teamServer();
  const { link } = await admin.ask("POST /accounts", { name: "Ann" });
  const { secret } = await admin.ask("POST /credentials", { label: "CI", days: 30 });
  const token = clientOf(url, { Authorization: `Bearer ${secret}` });
  const kept = readFileSync(join(data, "team.db"), "latin1") + log.join("");
  for (const each of [secret, secretIn(link), admin.headers.Cookie?.split("=")[1]]) expect(kept).not.toContain(each);
  expect(await clientOf(url, { Authorization: `Bearer ${secretIn(link)}` }).status("GET /me")).toBe(401);

  skipDays(15);
  await expect(signInWith(url, link)).rejects.toThrow(/expired/);
  expect([await admin.status("GET /me"), await token.status("GET /me")]).toEqual([401, 200]);
  skipDays(16);
  expect(await token.status("GET /me")).toBe(401);
});

test("signing out, revoking, disabling and leaving a project hold from the next request", async () => {
  const { url, admin, invite } = await teamServer();
  const key = await addProject(admin);
  const [ann, bo, cy] = [await invite("Ann", { [key]: "owner" }), await invite("Bo"), await invite("Cy")];
  await admin.ask(`DELETE /projects/${key}/members/${ann.id}`);
  expect([await ann.status(`GET /projects/${key}/queue`), await ann.ask("GET /projects")]).toEqual([403, []]);

  await bo.ask(`DELETE /credentials/${(await ann.ask("GET /me")).credential}`);
  expect(await ann.status("POST /sign-out")).toBe(200);
  await admin.ask(`DELETE /accounts/${bo.id}/credentials`);
  await admin.ask(`PATCH /accounts/${cy.id}`, { disabled: true });
  for (const person of [ann, bo, cy]) expect(await person.status("GET /me")).toBe(401);
  await expect(signInWith(url, (await admin.ask(`POST /accounts/${cy.id}/link`)).link)).rejects.toThrow(/disabled/);
  expect(await admin.status(`PATCH /accounts/${(await admin.ask("GET /me")).id}`, { administrator: false })).toBe(400);
});

test("another site's page cannot use a session", async () => {
  const { url, admin } = await teamServer();
  const crossSite = clientOf(url, { ...admin.headers, Origin: "http://127.0.0.1:1" });
  expect(await crossSite.status("POST /accounts", { name: "Eve" })).toBe(403);
});

test("too many requests from one account hold up only that account", async () => {
  const { admin, invite } = await teamServer({ rateLimit: 3 });
  const ann = await invite("Ann");
  for (let count = 0; count < 3; count++) await ann.ask("GET /me");
  const refused = await ann.call("GET /me");
  expect([refused.status, Number(refused.headers.get("Retry-After")) > 0]).toEqual([429, true]);
  expect(await admin.status("GET /me")).toBe(200);
});

test.each([
  [{ host: "0.0.0.0" }, /https address/],
  [{ url: "http://reqfuse.example.com" }, /must be https/],
  [{ url: "https://example.com/reqfuse" }, /no path/],
  [{ database: "mysql://localhost/reqfuse" }, /postgres:/],
])("it does not start with %o", async (options, message) => {
  await expect(serveTeam({ data: scratch(), port: 0, ...options })).rejects.toThrow(message);
});

test("behind TLS, links have the public address and the cookie is kept to it", async () => {
  const { setupUrl, log } = await bareServer({ url: "https://reqfuse.example.com" });
  expect(setupUrl).toMatch(/^https:\/\/reqfuse\.example\.com\/#setup/);
  const { port } = log.map((line) => JSON.parse(line)).find(({ msg }) => msg === "listening");
  const response = await clientOf(`http://127.0.0.1:${port}`).call("POST /sign-in", { link: secretIn(setupUrl) });
  expect(response.headers.get("Set-Cookie")).toMatch(/^__Host-.*HttpOnly; Secure; SameSite=Lax/);
});
