import { EventEmitter, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { run } from "../src/index.js";
import { axeFindings, hasChromium, launchBrowser, openPage } from "./support/browser.js";
import { cliJson } from "./support/cli.js";
import { plausibleAnswer } from "./support/mock-answer.js";
import { draftable, importRows, opened, SYSTEM } from "./support/projects.js";
import { scratch } from "./support/scratch.js";
import { startWorkbench } from "./support/workbench.js";

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

/** Four candidates under A, the first two with the most votes; and under B, one that says the same as the first. */
const LOG = "The portal shall log every change to a cargo manifest";
const DRAFTS = [
  ["r1", "A", `${LOG}.`],
  ["r2", "A", `${LOG}.`],
  ["r3", "A", `${LOG}.`],
  ["r1", "A", "Backups shall be kept for [[retention period]] at a second site."],
  ["r2", "A", "Backups shall be kept for [[retention period]] at a second site."],
  ["r3", "A", "Agents shall sign in with two factors."],
  ["r3", "A", "Customs invoices are archived."],
  ["r1", "B", "The portal must log every change to a cargo manifest."],
  ["r2", "B", "Keys shall stay in the safe for [[retention period]]."],
].map(([run, control, text], index) => ({ id: `s${index}`, run, control, text }));

describe.runIf(hasChromium())("the workbench", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function open(folder) {
    const server = await startWorkbench(folder);
    const { page, faults } = await openPage(browser, server.url);
    page.setDefaultTimeout(15_000);
    onTestFinished(async () => {
      await Promise.all([page.context().close(), server.stop()]);
      expect(faults).toEqual([]);
    });
    return { server, page };
  }

  async function openQueue(drafts = DRAFTS) {
    const folder = scratch();
    await importRows(folder, drafts);
    const { server, page } = await open(folder);
    await onScreen(page);
    return { folder, server, page, project: await opened(folder) };
  }

  const onScreen = (page) => page.locator("article[aria-busy=false]").getAttribute("aria-label");
  const see = (page, text) => page.getByText(text).first().waitFor();
  const saved = (page) => see(page, "All saved");
  const summaries = (project) => project.history().map(({ summary }) => summary);

  async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  async function write(page, text) {
    await page.keyboard.insertText(text);
    await press(page, "Enter");
  }

  /** Presses Tab until the element has the focus. */
  async function tabTo(page, locator) {
    await locator.and(page.locator(":not(:disabled)")).waitFor();
    for (let presses = 0; presses < 80; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) return;
      await press(page, "Tab");
    }
    throw new Error(`The keyboard cannot reach ${locator}`);
  }

  async function activate(page, name, role = "button") {
    await tabTo(page, page.getByRole(role, { name }).first());
    await press(page, "Enter");
  }

  test("asks for the catalogue that an OSCAL profile draws on", async () => {
    const control = (id) => ({ id, title: id, parts: [{ name: "statement", prose: `Lock door ${id}.` }] });
    const catalog = { metadata: { title: "Doors", version: "1" }, controls: ["d-1", "d-2"].map(control) };
    const profile = { imports: [{ "include-controls": [{ "with-ids": ["d-2"] }] }] };
    const { page } = await open(join(scratch(), "new"));
    for (const [label, document] of [
      ["Path of another catalogue", { profile }],
      ["Path of the profile's catalogue", { catalog }],
    ]) {
      const path = join(scratch(), "oscal.json");
      writeFileSync(path, JSON.stringify(document));
      await tabTo(page, page.getByLabel(label));
      await write(page, path);
    }
    await see(page, "1 of 1 control chosen");
    expect(await page.locator(".preview .id").allTextContents()).toEqual(["d-2"]);
  });

  test("goes from an empty folder to a downloaded export by keyboard alone, and shows markup as text", async () => {
    const withMarkup = (request) => ({
      text: JSON.stringify(plausibleAnswer(request)).replaceAll("records.", `${JSON.stringify(MARKUP).slice(1, -1)}.`),
    });
    const { project: inputs, mock } = await draftable({ handler: withMarkup });
    writeFileSync(join(inputs, "system.md"), SYSTEM.replace("Clerks", `\`${MARKUP}\` Clerks`));
    const { page } = await open(join(scratch(), "new"));

    const choosing = page.waitForEvent("filechooser");
    await activate(page, "Choose a description");
    await (await choosing).setFiles(join(inputs, "system.md"));
    await see(page, "inputs/system.md");
    await tabTo(page, page.getByLabel("Path of another catalogue"));
    await write(page, join(inputs, "controls.csv"));
    await tabTo(page, page.getByLabel("Model 1", { exact: true }));
    await page.keyboard.insertText(mock.spec());
    await see(page, `The description goes to ${new URL(mock.url).host}`);
    expect(await axeFindings(page)).toEqual([]);
    expect(mock.requests).toEqual([]);
    await activate(page, "Start drafting");
    await see(page, "The run has finished");

    await press(page, "1");
    await onScreen(page);
    for (const part of [".wording", ".cards", ".passage.cited", ".row"]) {
      expect(await page.locator(part).first().textContent()).toContain(MARKUP);
    }
    expect(await page.locator("main img").count()).toBe(0);
    expect(await axeFindings(page)).toEqual([]);

    const accepted = await page.locator(".wording").textContent();
    await press(page, "a");
    await onScreen(page);
    await press(page, "e", "ControlOrMeta+a");
    await write(page, "The gateway shall admit only named clerks.");
    await press(page, "r", "3", "w");
    await write(page, "The safe shall be locked at night.");
    await saved(page);

    await press(page, "5");
    const downloading = page.waitForEvent("download");
    await activate(page, "Download json");
    const download = await downloading;
    expect(download.suggestedFilename()).toBe("harbour-office.json");
    const { requirements, review } = JSON.parse(readFileSync(await download.path(), "utf8"));
    expect(requirements.map(({ text }) => text)).toEqual([
      accepted,
      "The gateway shall admit only named clerks.",
      "The safe shall be locked at night.",
    ]);
    expect(review.rejected).toBe(1);

    await activate(page, "Evaluate");
    const opening = page.context().waitForEvent("page");
    await activate(page, "Open the report", "link");
    await see(await opening, "Evaluation of the ensemble");
    await page.bringToFront();
    expect(await axeFindings(page)).toEqual([]);
  });

  test("makes each kind of decision, and undoes them all, even after a reload", async () => {
    const { page, project } = await openQueue();
    const before = project.queue();
    await press(page, "m");
    await write(page, "customs");
    await see(page, "4 statements");
    await press(page, "l");
    await write(page, "customs");
    await page.locator(".wording", { hasText: "Customs" }).waitFor();
    await activate(page, "Make lead");
    await page.locator(".wording", { hasText: LOG }).waitFor();
    await page.locator(".cards li", { hasText: "Customs" }).getByText("Split off").click();
    await see(page, "Split A#5 off A#1");
    await press(page, "n");
    await write(page, "Ask the harbour master.");
    await press(page, "p", "h", "Tab");
    await write(page, "Platform team");
    await press(page, "a");
    expect(await onScreen(page)).toBe("A#2");
    await press(page, "b");
    await write(page, "90 days");
    await see(page, "Keys shall stay in the safe for 90 days.");
    await press(page, "s");
    await page.getByRole("button", { name: /B#\d Resembling/ }).click();
    expect(await page.locator(".side-by-side mark").allTextContents()).toEqual(["must", "shall"]);
    expect(await axeFindings(page)).toEqual([]);
    await press(page, "d", "X", "r", "N");
    expect(await axeFindings(page)).toEqual([]);
    await write(page, "ot 4 us");
    await see(page, "Nothing is left open");
    await saved(page);

    expect(
      project
        .history()
        .map(({ kind }) => kind)
        .join(" "),
    ).toBe("merge lead lead split note set accept parameter defer duplicate-of reject reject reject reject");
    expect(project.history().at(-1)).toMatchObject({ reason: "Not 4 us", by: "ana" });
    expect(project.specification().requirements).toMatchObject([
      { controls: ["A", "B"], priority: "high", owner: "Platform team", notes: ["Ask the harbour master."] },
    ]);

    await press(page, "u", "u", "u");
    expect(await onScreen(page)).toBe("A#2");
    await saved(page);
    await page.reload();
    await onScreen(page);
    await press(page, ...Array(8).fill("u"));
    await see(page, /Undid decision 1 on/);
    expect(project.queue()).toEqual(before);
  });

  test("shows the work of another tab and of the CLI, keeps the candidate on screen, and overwrites nothing", async () => {
    const { folder, server, page, project } = await openQueue();
    const other = await page.context().newPage();
    await other.goto(server.url);
    await onScreen(other);
    await press(other, "a");
    await page.bringToFront();
    await see(page, "Changed while you were reading");
    expect(await onScreen(page)).toBe("A#1");
    await press(page, "r", "1");
    await see(page, "Not saved: Reject A#1");
    expect(project.candidate("A#1").status).toBe("accepted");
    expect(await axeFindings(page)).toEqual([]);
    await activate(page, "Save mine anyway");
    await see(page, "Rejected A#1");

    await cliJson(["decide", "A#3", "defer", "--by", "bo", "--project", folder]);
    await press(page, "3");
    await page.getByRole("row", { name: /Deferred A#3.*bo/ }).waitFor();
    expect(await axeFindings(page)).toEqual([]);
    await press(page, "u");
    await see(page, /Undid decision 2 on/);
  });

  test("follows the candidate on screen when another program merges it away, and accepts nothing unread", async () => {
    const { folder, page, project } = await openQueue();
    await press(page, "j");
    expect(await onScreen(page)).toBe("A#2");
    await cliJson(["decide", "A#1", "merge", "A#2", "--project", folder]);
    await see(page, "5 statements");
    expect(await onScreen(page)).toBe("A#1");
    await see(page, "Changed while you were reading");
    await press(page, "a");
    await see(page, "Not saved: Accept A#1.");
    expect(project.candidate("A#1").status).toBe("open");
  });

  const accepted = (project) => project.queue({ status: ["accepted"] }).map(({ id }) => id);

  test("goes back to a candidate when its merge is undone", async () => {
    const { page, project } = await openQueue();
    await press(page, "j", "m");
    await write(page, "A#1");
    await see(page, "5 statements");
    expect(await page.getByText("Changed while you were reading").count()).toBe(0);
    await press(page, "u");
    await page.locator('article[aria-label="A#2"][aria-busy=false]').waitFor();
    await press(page, "a");
    await expect.poll(() => accepted(project)).toEqual(["A#2"]);
  });

  test("takes an accept that comes straight after an undo", async () => {
    const { page, project } = await openQueue();
    await press(page, "a");
    await page.locator("main").getByText("REQ-001").first().waitFor();
    const pressed = new EventEmitter();
    const held = once(pressed, "both");
    await page.route("**/api/decisions*", (route) => held.then(() => route.continue()));
    await press(page, "u", "a");
    pressed.emit("both");
    await expect.poll(() => project.history().map(({ kind }) => kind)).toEqual(["accept", "undo", "accept"]);
    expect(accepted(project)).toEqual(["A#1"]);
  });

  test("takes no stray key or click for a decision", async () => {
    const { page, project } = await openQueue();
    await page.getByRole("toolbar").getByRole("button", { name: "Accept" }).dblclick();
    await press(page, "Space");
    await page.getByLabel("Show").focus();
    await press(page, "a", "u", "Escape");
    await page.getByLabel("Show").selectOption("unread");
    await onScreen(page);
    await page.keyboard.type("r3 admins use it");
    await saved(page);
    expect(project.history().map(({ kind }) => kind)).toEqual(["accept", "reject"]);
  });

  test("acts on the candidate on screen from its own buttons, and on no mark that a filter hides", async () => {
    const { page, project } = await openQueue();
    await press(page, "x", "x");
    const shown = await onScreen(page);
    await page.getByRole("button", { name: "Note" }).click();
    await write(page, "Ask the vendor.");
    await page.getByRole("searchbox").first().fill("safe");
    await press(page, "Enter");
    await page.locator('article[aria-label="B#2"]').waitFor();
    await press(page, "a");
    await expect.poll(() => project.history().map(({ subjects }) => subjects[0])).toEqual([shown, "B#2"]);
  });

  test("overrules, when the analyst insists, only what the alert named", async () => {
    const { page, project } = await openQueue();
    await press(page, "x", "x");
    await project.decide({ kind: "note", candidate: "A#1", text: "Hm." }, { by: "first" });
    await project.decide({ kind: "defer", candidate: "A#2" }, { by: "second" });
    await press(page, "a");
    await see(page, /Accept 2 candidates.*first has meanwhile.*second has meanwhile/);
    // The first may have been under way before the refusal.
    for (const _ of [1, 2]) await page.waitForResponse("**/api/queue*");
    await project.decide({ kind: "reject", candidate: "A#2" }, { by: "third" });
    await page.getByRole("button", { name: "Save mine anyway" }).click();
    await see(page, "third has meanwhile");
    expect(accepted(project)).toEqual([]);
    await page.getByRole("button", { name: "Save mine anyway" }).click();
    await expect.poll(() => accepted(project).sort()).toEqual(["A#1", "A#2"]);
  });

  test("shows the candidate that an undo really took back", async () => {
    const { page, project } = await openQueue();
    await press(page, "a", "a");
    await saved(page);
    await project.decide({ kind: "undo", subject: "A#2" });
    await press(page, "u");
    await page.locator('article[aria-label="A#1"]').waitFor();
    expect(accepted(project)).toEqual([]);
  });

  test("picks the candidate whose id is typed, of all that begin so", async () => {
    const words = "apples bridges candles daggers engines forests gardens hammers islands jackets kettles".split(" ");
    const drafts = [...words, "lanterns"].map((word) => ({ id: word, run: "r", control: "A", text: `${word}.` }));
    const { page, project } = await openQueue([...drafts, { id: "b", run: "r", control: "B", text: "Mirrors." }]);
    await project.decide({ kind: "edit", candidate: "A#11", text: "Mirrors and smoke." });
    await see(page, "Mirrors and smoke.");
    await page.getByRole("searchbox").first().fill("B#1");
    await press(page, "Enter");
    await page.locator('article[aria-label="B#1"]').waitFor();
    await press(page, "D");
    await write(page, "a#1");
    await expect.poll(() => project.candidate("B#1").related).toBe("A#1");
  });

  test("lifts a saved budget, and stops a run with its calls", async () => {
    const { project, mock, write: save } = await draftable({ handler: () => "hang" });
    save(
      "reqfuse.yaml",
      `system: [system.md]\ncontrols: { source: controls.csv }\nmodels: ["${mock.spec()}"]\nbudget: 5\n`,
    );
    const { page } = await open(project);
    await page.getByText("Merging, critics, screening and budget").click();
    await page.getByLabel("The most to spend").fill("");
    await page.getByRole("button", { name: "Start drafting" }).click();
    await expect.poll(() => mock.open, { timeout: 15_000 }).toBeGreaterThan(0);
    expect(readFileSync(join(project, "reqfuse.yaml"), "utf8")).not.toContain("budget");
    await page.getByRole("button", { name: "Stop" }).click();
    await see(page, "Stopped, with every finished call kept");
    await expect.poll(() => mock.open).toBe(0);
  });

  test("shows a failed save, and sends it to a restarted server", async () => {
    const { folder, server, page, project } = await openQueue();
    await server.stop("SIGKILL");
    await press(page, "a", "a");
    await see(page, "2 decisions not saved");
    await activate(page, "Retry");
    expect(summaries(project)).toEqual([]);

    const again = await startWorkbench(folder, { port: server.port });
    onTestFinished(() => again.stop());
    await (await page.context().newPage()).goto(again.url);
    await saved(page);
    expect(project.queue({ status: ["accepted"] }).map(({ id }) => id)).toEqual(["A#1", "A#2"]);
  });

  test("accounts for each control, and shows what has changed under a requirement", async () => {
    const handler = ({ prompt }) => {
      if (prompt.includes('id="C"')) return { status: 400, error: "Refused" };
      if (!prompt.includes('id="B"')) return undefined;
      return {
        answer: { applicability: { reason: "Nobody signs in.", applies: false }, bindings: [], requirements: [] },
      };
    };
    const { project: folder, options, write: save } = await draftable({ handler });
    save("controls.csv", "id,text\nA,Protect {records}.\nB,Guard {sign-in points}.\nC,Patch {hosts}.\n");
    await run(options);
    const { page } = await open(folder);
    await onScreen(page);
    await press(page, "a", "2");
    for (const name of [/^A .*Covered/, /^B .*Nobody signs in.*to confirm/, /^C .*Failed/]) {
      await page.getByRole("row", { name }).waitFor();
    }
    save("system.md", SYSTEM.replace("a password", "a passkey"));
    await see(page, "1 stale requirement");
    expect(await page.locator(".side-by-side mark").allTextContents()).toEqual(["password", "passkey"]);
    expect(await axeFindings(page)).toEqual([]);
    await activate(page, "Still right");
    await activate(page, "Confirm");
    await press(page, "Enter");
    await saved(page);
    const { stale, controls } = (await opened(folder)).status();
    expect([stale, controls[1].confirmedBy]).toEqual([[], "ana"]);
  });

  test("opens a catalogue of 300 controls on a shortlist of each", async () => {
    const rules = ["Encrypt disks.", "Patch hosts.", "Train staff.", "Log access.", "Lock doors."];
    const drafts = Array.from({ length: 1500 }, (_, at) => ({
      id: `s${at}`,
      run: "r",
      control: `C${at % 300}`,
      text: rules[Math.floor(at / 300)],
    }));
    const { page } = await openQueue(drafts);
    await see(page, "900 to read · 300 of 300 controls · 60% of the votes");
    await press(page, "r", "Enter", "r", "Enter", "r", "Enter");
    expect(await onScreen(page)).toMatch(/^C1#/);
    await page.getByRole("button", { name: "Show 2 more candidates" }).first().click();
    expect(await page.getByRole("button", { name: /^C0#/ }).count()).toBe(2);
    await press(page, "?");
    expect(await axeFindings(page)).toEqual([]);
  });
});
