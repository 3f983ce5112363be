import type { Browser, Page } from "playwright-core";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { axeFindings, hasChromium, launchBrowser, openPage } from "./support/browser.js";
import { startMockModel } from "./support/mock-model.js";
import { startProvider } from "./support/openid-provider.js";
import { freePort } from "./support/postgres.js";
import { SYSTEM } from "./support/projects.js";
import { addProject, bareServer, decide, teamServer } from "./support/team.js";
import { secretIn } from "./support/team-client.js";

describe.runIf(hasChromium())("a team's server, in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
    return () => browser.close();
  });

  async function open(url: string, otherHost = "none") {
    const { page, faults } = await openPage(browser, url);
    page.setDefaultTimeout(15_000);
    onTestFinished(async () => {
      await page.context().close();
      expect(faults.filter((fault) => !fault.startsWith(otherHost))).toEqual([]);
    });
    return page;
  }

  const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
  const follow = (page: Page, name: string | RegExp) => page.getByRole("link", { name }).first().click();
  const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

  async function join(link: string) {
    const page = await open(link);
    await press(page, "Sign in");
    await page.getByRole("link", { name: "Search" }).waitFor();
    return page;
  }

  /** Nothing is out of reach, on a desk or on a phone. */
  async function expectUsable(page: Page) {
    expect(await axeFindings(page)).toEqual([]);
    await page.setViewportSize({ width: 375, height: 740 });
    const overflow = "Math.max(...[document.body, document.querySelector('main')].map((each) => each.scrollWidth))";
    expect(await page.evaluate(overflow)).toBeLessThanOrEqual(375);
    await page.setViewportSize({ width: 1280, height: 800 });
  }

  test("an administrator sets it up, invites a colleague, and runs a project from an upload", async () => {
    const mock = await startMockModel();
    onTestFinished(mock.close);
    const page = await open((await bareServer()).setupUrl);
    await page.getByLabel("Your name").fill("Ann");
    await expectUsable(page);
    await press(page, "Sign in");

    await follow(page, "Administration");
    await page.getByLabel("Name of a new person").fill("<b>Bo</b>");
    await press(page, "Invite");
    const link = await page.getByLabel("Sign-in link for <b>Bo</b>").inputValue();
    await page.getByLabel("provider:name").fill(mock.spec("m"));
    await press(page, "Define model");
    await see(page, mock.spec("m"));
    await expectUsable(page);

    await follow(page, "Projects");
    await page.getByLabel("Name of the system").fill("Harbour office");
    await press(page, "Add project");
    await page.getByLabel("Person").selectOption({ label: "<b>Bo</b>" });
    await page.getByLabel("Role", { exact: true }).selectOption("viewer");
    await press(page, "Add member");
    await follow(page, "Open the workbench");
    await follow(page, "Choose the allowed models");
    await page.getByLabel("compatible:m").check();
    await press(page, "Save limits");
    await see(page, "It may use compatible:m");
    await expectUsable(page);

    await follow(page, "Open the workbench");
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "system.md", mimeType: "text/markdown", buffer: Buffer.from(SYSTEM) });
    await page.getByLabel("Model 1", { exact: true }).fill("compatible:m");
    expect(await page.getByLabel("Path of a description").isVisible()).toBe(false);
    await see(page, "inputs/system.md");
    await expectUsable(page);
    await press(page, "Start drafting");
    await see(page, /finished/i);
    await follow(page, "Choose the allowed models");
    await see(page, `That leaves out ${mock.requests.length} calls of unknown price`);
    await page.getByLabel("Total budget").fill("5");
    await press(page, "Save limits");
    await see(page, "of $5.00");
    await page.goBack();
    await page.getByLabel("Runs of model 1").fill("8");
    await see(page, "The description goes to 127");
    await press(page, "Start drafting");
    await see(page, "An administrator sets the price");

    const colleague = await join(link);
    await follow(colleague, "Harbour office");
    await see(colleague, "You are a viewer");
    await colleague.getByRole("article").waitFor();
  });

  test("colleagues assign, comment and see each other's decisions as they are made", async () => {
    const { url, admin } = await teamServer();
    const key = await addProject(admin);
    const [ann, bo] = (await Promise.all(
      ["Ann", "Bo"].map(async (name) => {
        const { id, link } = await admin.ask("POST /accounts", { name });
        await admin.ask(`PUT /projects/${key}/members/${id}`, { role: "reviewer" });
        return join(link);
      }),
    )) as [Page, Page];

    await ann.goto(`${url}/projects/${key}/#queue?candidate=A%232`);
    await press(ann, "Assign…");
    expect(await ann.getByLabel("To", { exact: true }).inputValue()).toBe("Ann");
    await ann.getByLabel("To", { exact: true }).selectOption("Bo");
    await ann.keyboard.press("Control+Enter");
    await see(ann, "Assigned to Bo");

    await bo.reload();
    await follow(bo, "Waiting for me");
    await see(bo, /shall/);
    await expectUsable(bo);
    await follow(bo, "A#2");
    await press(bo, "Comment…");
    await bo.getByRole("textbox", { name: "Comment" }).fill("Is a text message enough?");
    await bo.keyboard.press("Control+Enter");
    await see(ann, "Is a text message enough?");
    await expectUsable(ann);

    await decide(
      admin,
      key,
      { kind: "accept", candidate: "A#1" },
      { kind: "set", candidate: "A#1", priority: "critical" },
    );
    await see(ann, "1 accepted");
    await follow(ann, "reqfuse");
    await see(ann, "1 critical unverified");
    await expectUsable(ann);
    await follow(ann, "Search");
    await ann.getByRole("searchbox").fill("cargo manifest");
    await press(ann, "Search");
    await see(ann, "REQ-001");

    await follow(ann, "Account");
    await ann.getByLabel("What it is for").fill("CI");
    await press(ann, "Create token");
    const headers = { Authorization: `Bearer ${await ann.getByRole("textbox", { name: "New token" }).inputValue()}` };
    const status = async () => (await fetch(`${url}/api/projects/${key}/check`, { headers })).status;
    expect(await status()).toBe(200);
    await expectUsable(ann);
    await press(ann, "Revoke: CI");
    await expect.poll(status).toBe(401);
    await press(ann, "Sign out");
    await see(ann, "Ask an administrator for a sign-in link");
  });

  test("a reviewer whose sign-in ends is offered a new one, and their decision waits for it, whoever signs in meanwhile", async () => {
    const { url, admin } = await teamServer();
    const key = await addProject(admin);
    const { id, link } = await admin.ask("POST /accounts", { name: "Bo" });
    await admin.ask(`PUT /projects/${key}/members/${id}`, { role: "reviewer" });
    const page = await join(link);
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(`${url}/projects/${key}/#queue?candidate=A%232`);
    await see(page, "All saved");
    const cookies = await page.context().cookies();
    await page.context().clearCookies();
    await page.keyboard.press("Shift+ArrowDown");
    await see(page, "1 decision not saved");
    const { link: another } = await admin.ask("POST /accounts", { name: "Cy" });
    await page.request.post(`${url}/api/sign-in`, { data: { link: secretIn(another) } });
    await see(page, "Cy has signed in on this browser");
    await page.context().clearCookies();
    await press(page, "Sign in again");
    await see(page, "Sign in to reqfuse");
    await page.context().addCookies(cookies);
    await page.reload();
    await see(page, "Deferred A#2");
  });

  test("the server's own pages do nothing in the name of whoever signs in after they were opened", async () => {
    const { url, admin } = await teamServer();
    const [bo, cy] = [
      await admin.ask("POST /accounts", { name: "Bo" }),
      await admin.ask("POST /accounts", { name: "Cy" }),
    ];
    const page = await join(bo.link);
    await follow(page, "Account");
    await page.getByLabel("What it is for").fill("Bo's CI");
    await page.request.post(`${url}/api/sign-in`, { data: { link: secretIn(cy.link) } });
    await press(page, "Create token");
    await see(page, "Cy has signed in on this browser");
    expect(await (await page.request.get(`${url}/api/credentials`)).json()).toMatchObject([{ kind: "session" }]);
    await press(page, "Continue as Cy");
    await page.getByLabel("What it is for").fill("Cy's CI");
    await press(page, "Create token");
    await page.getByRole("button", { name: "Revoke: Cy's CI" }).waitFor();
  });

  test("an approver on a phone is led to the baseline itself, with its requirements and what changed", async () => {
    const { admin } = await teamServer();
    const key = await addProject(admin);
    await admin.ask(`POST /projects/${key}/baselines`, { name: "1" });
    await decide(admin, key, { kind: "accept", candidate: "A#1" });
    await admin.ask(`POST /projects/${key}/baselines`, { name: "2 & last" });
    const { id, link } = await admin.ask("POST /accounts", { name: "Ann" });
    await admin.ask(`PUT /projects/${key}/members/${id}`, { role: "approver" });
    const page = await join(link);
    await page.setViewportSize({ width: 375, height: 740 });
    await follow(page, "Waiting for me");
    await follow(page, "2 & last");
    await see(page, "REQ-001");
    expect((await page.getByRole("button", { name: "Approve…" }).boundingBox())?.y).toBeLessThan(650);
    await press(page, "What changed");
    await see(page, "From 1 to 2 & last: 1 added");
  });

  test("each role is offered only what it may do, and no page asks for more", async () => {
    const { url, admin } = await teamServer();
    const key = await addProject(admin);
    await admin.ask(`POST /projects/${key}/baselines`, { name: "1.0" });
    const { id, link } = await admin.ask("POST /accounts", { name: "Ann" });
    const page = await join(link);
    const refused: string[] = [];
    page.on("response", (response) => response.status() === 403 && refused.push(response.url()));
    const offered = {};
    for (const role of ["viewer", "reviewer", "approver"]) {
      await admin.ask(`PUT /projects/${key}/members/${id}`, { role });
      await page.goto(url);
      await page.goto(`${url}/projects/${key}/#queue`);
      await page.getByRole("article").waitFor();
      if (role === "viewer") await page.keyboard.press("Shift+ArrowRight");
      const names = await page.getByRole("button").allInnerTexts();
      await follow(page, "Run");
      await see(page, "Only an owner of this project");
      await page.goto(`${url}/projects/${key}/#requirements?view=baselines`);
      await see(page, "Baseline 1.0");
      names.push(...(await page.getByRole("button").allInnerTexts()));
      offered[role] = ["Defer", "Freeze", "Accept the risk", "Approve"].filter((name) => names.join().includes(name));
    }
    expect(offered).toEqual({
      viewer: [],
      reviewer: ["Defer", "Freeze"],
      approver: ["Defer", "Freeze", "Accept the risk", "Approve"],
    });
    expect(refused).toEqual([]);
  });

  test("people sign in through an OpenID provider, and a link or a name alone lets nobody in", async () => {
    const port = await freePort();
    const openid = await startProvider(`http://127.0.0.1:${port}/auth/callback`);
    const { url, setupUrl, stranger, log } = await bareServer({ port, openid });
    async function signIn(address, login) {
      const page = await open(address, openid.issuer);
      await press(page, "Sign in with your organisation");
      await page.locator("[name=login]").fill(login);
      await page.keyboard.press("Enter");
      await page.waitForURL(`${url}/**`);
      const call = (path, options = {}) =>
        page.request.fetch(`${url}/api${path}`, options).then((response) => response.json());
      return { page, call };
    }
    const byLink = await stranger.call("POST /sign-in", { link: secretIn(setupUrl) });
    expect(byLink.headers.getSetCookie().join()).not.toContain("session");

    const ann = await signIn(setupUrl, "Ann");
    expect(await ann.call("/me")).toMatchObject({ name: "Ann", administrator: true });
    expect(await (await signIn(url, "Ann/other")).call("/me")).toMatchObject({ name: "Ann (2)", administrator: false });
    const { id, link } = await ann.call("/accounts", { method: "POST", data: { name: "Bo Lind" } });
    expect(await (await signIn(link, "bo")).call("/me")).toMatchObject({ id });
    await see((await signIn(link, "eve")).page, "You were not signed in");

    const { key } = await ann.call("/projects", { method: "POST", data: { name: "Harbour" } });
    await ann.call(`/projects/${key}/members/${id}`, { method: "PUT", data: { role: "owner" } });
    const { page } = await signIn(`${url}/projects/${key}/#import`, "bo");
    await page.waitForURL(`${url}/projects/${key}/#import`);

    const forged = await fetch(`${url}/auth/callback?code=a&state=b`, { redirect: "manual" });
    expect(forged.headers.get("Location")).toBe("/#refused");
    expect(log.join("")).not.toContain(openid.clientSecret);
  });
});
