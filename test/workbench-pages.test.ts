import { describe, expect, test } from "vitest";
import { run } from "../src/index.js";
import { axeFindings, hasChromium } from "./support/browser.js";
import { cli } from "./support/cli.js";
import { plausibleAnswer } from "./support/mock-answer.js";
import { draftable, opened, SYSTEM } from "./support/projects.js";
import {
  ACCEPT,
  activate,
  CONFIRM,
  click,
  DUPLICATE,
  onScreen,
  press,
  REJECT,
  saved,
  see,
  showing,
  workbenchInBrowser,
  write,
} from "./support/workbench-page.js";

describe.runIf(hasChromium())("the pages", () => {
  const { open, openQueue } = workbenchInBrowser();

  test("a reload keeps the filters and the candidate", async () => {
    const { page } = await openQueue();
    await page.getByLabel("Control", { exact: true }).focus();
    await page.getByLabel("Control", { exact: true }).selectOption("A");
    await page.getByRole("searchbox").first().fill("shall");
    await press(page, "Enter", "j");
    await page.waitForURL(/candidate=A%232/);
    await page.reload();
    expect(await onScreen(page)).toBe("A#2");
    expect(await page.getByRole("searchbox").first().inputValue()).toBe("shall");
    expect(await page.locator(".row").count()).toBe(3);
  });

  test("a requirement is shown once it is written", async () => {
    const { page } = await openQueue();
    await press(page, "2", "w");
    await write(page, "The safe shall be locked at night.");
    await page.locator(".wording", { hasText: "The safe shall be locked at night." }).waitFor();
  });

  test("the depth's caption counts what the filter leaves", async () => {
    const { page } = await openQueue();
    await page.getByLabel("Depth").selectOption("items");
    await see(page, "6 to read");
    await page.getByLabel("Control", { exact: true }).focus();
    await page.getByLabel("Control", { exact: true }).selectOption("B");
    await see(page, "2 to read under B");
  });

  test("Coverage says that its range is of requirements, and not of unread candidates", async () => {
    const drafts = Array.from({ length: 60 }, (_, at) => ({
      id: `s${at}`,
      run: "r",
      control: `C${at}`,
      text: `Rule ${at} shall hold.`,
    }));
    const { page, project } = await openQueue(drafts);
    await project.decide(
      project.queue({ top: 20 }).map(({ id }, at) => ({ kind: at % 2 ? "accept" : "reject", candidate: id })),
    );
    const { low, high } = project.advice().remaining;
    await page.getByRole("link", { name: "Coverage" }).click();
    await see(page, "Reading the 40 unread candidates would give");
    expect(await page.locator("main").textContent()).toContain(`Likely still to be accepted${low}–${high}`);
  });

  test("former requirements are not counted under the word that the footer has for some of them", async () => {
    const { page, project } = await openQueue();
    await project.decide([
      ...["A#1", "A#2"].map((candidate) => ({ kind: "accept", candidate })),
      { kind: "retire", candidate: "A#1", reason: "The portal is gone." },
      { kind: "reject", candidate: "A#2" },
    ]);
    await page.getByRole("link", { name: "Requirements" }).click();
    await expect.poll(() => page.locator("footer .counts").textContent()).toContain("1 rejected1 retired");
    await page.getByText(/^No longer required\s*2$/).click();
    await see(page, "Rejected on review.");
  });

  test("the footer, Coverage, Export and the terminal agree on what is retired and what needs no reading", async () => {
    const { folder, page, project } = await openQueue();
    await project.decide([
      { kind: "accept", candidate: "A#1" },
      { kind: "retire", candidate: "A#1", reason: "The portal is gone." },
      ...["A#2", "A#3", "A#4"].map((candidate) => ({ kind: "reject", candidate })),
      { kind: "not-applicable", control: "B", reason: "There is no safe." },
    ]);
    await expect.poll(() => page.locator("footer .counts").textContent()).toBe("3 rejected1 retired2 set aside");
    expect(project.status()).toMatchObject({ rejected: 4, retired: 1, unread: 0 });
    expect((await cli(["queue"], { cwd: folder })).stdout).toMatch(/A#1 .*retired/);
    await page.getByRole("link", { name: "Coverage" }).click();
    await see(page, "Nothing is left to read");
    await page.getByRole("link", { name: "Export" }).click();
    await see(page, "1 control neither covered nor excluded (A)");
    expect(await page.locator("main").textContent()).not.toContain("unread");
  });

  test("a catalogue of 300 controls opens on a shortlist of each", async () => {
    const rules = ["Encrypt disks", "Patch hosts", "Train staff", "Log access", "Lock doors"];
    const drafts = Array.from({ length: 1500 }, (_, at) => ({
      id: `s${at}`,
      run: "r",
      control: `C${at % 300}`,
      text: `${rules[Math.floor(at / 300)]} ${at}.`,
    }));
    const { page } = await openQueue(drafts);
    await see(page, "900 to read · 300 of 300 controls · 60% of the votes");
    await press(page, REJECT, REJECT, REJECT);
    expect(await onScreen(page)).toMatch(/^C1#/);
    await click(page, "Show 2 more candidates");
    expect(await page.getByRole("button", { name: /^C0#/ }).count()).toBe(2);
    await press(page, "?");
    expect(await axeFindings(page)).toEqual([]);
  });

  test("History is searched by words, person and requirement, and shows each wording as it was", async () => {
    const { page, project } = await openQueue();
    await project.decide({ kind: "accept", candidate: "A#1" }, { by: "bo" });
    await project.decide({ kind: "reject", candidate: "A#2", reason: "The vendor does it" }, { by: "cy" });
    await project.decide({ kind: "edit", candidate: "A#1", text: "The portal need not log." }, { by: "cy" });
    await press(page, "3");
    const numbers = () => page.locator("tbody td:first-child").allTextContents();
    await page.getByRole("row", { name: /Accepted A#1.*cargo manifest.*bo/ }).waitFor();
    expect(await axeFindings(page)).toEqual([]);
    await page.getByLabel("Requirement or candidate").fill("req-001");
    await expect.poll(numbers).toEqual(["3", "1"]);
    await page.getByLabel("Person").selectOption("cy");
    await expect.poll(numbers).toEqual(["3"]);
    await page.getByLabel("Requirement or candidate").fill("");
    await page.getByLabel("Search").fill("vendor");
    await page.waitForURL(/search=vendor/);
    await page.reload();
    await expect.poll(numbers).toEqual(["2"]);
  });

  test("the evaluation report knows a full review, and says when it is out of date", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT);
    await click(page, /^B#\d.*must log/);
    await page.locator(".side-by-side").waitFor();
    await press(page, DUPLICATE, "X", REJECT);
    await saved(page);
    await page.getByRole("link", { name: "Export" }).click();
    await click(page, "Evaluate");
    const opening = page.context().waitForEvent("page");
    await page.getByRole("link", { name: "Open the report" }).click();
    const report = await opening;
    await see(report, "Evaluation of the ensemble");
    expect(await report.locator("main").textContent()).not.toMatch(/partly reviewed|has changed/);
    await project.decide({ kind: "reopen", candidate: "A#2" });
    await report.reload();
    await see(report, "has changed since this report was made");
    await page.bringToFront();
    await see(page, "has changed since this report was made");
  });

  test("Coverage accounts for each control, and the Queue points to what a redraft has changed", async () => {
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
    const first = await onScreen(page);
    await press(page, ACCEPT, "2");
    for (const name of [/^A .*Covered/, /^B .*Nobody signs in.*to confirm/, /^C .*Failed/]) {
      await page.getByRole("row", { name }).waitFor();
    }
    await click(page, "It applies");
    await page.getByRole("row", { name: /^B .*No drafts/ }).waitFor();
    expect(await page.getByRole("row", { name: /^B / }).getByRole("button", { name: "Show" }).count()).toBe(0);
    await press(page, "Control+z");

    save("system.md", SYSTEM.replace("a password", "a passkey"));
    await see(page, "1 stale requirement");
    expect(await page.locator(".side-by-side mark").allTextContents()).toEqual(["password", "passkey"]);
    expect(await axeFindings(page)).toEqual([]);
    await press(page, "1");
    await click(page, "1 stale requirement");
    await showing(page, first);
    await activate(page, "Still right");
    await press(page, "2");
    await activate(page, "Confirm");
    await press(page, CONFIRM);
    await saved(page);
    const { stale, controls } = (await opened(folder)).status();
    expect([stale, controls[1].confirmedBy]).toEqual([[], "ana"]);
  });

  test("the Queue points to the candidates that a redraft has brought", async () => {
    const handler = (request) =>
      JSON.stringify(request.body).includes("passkey")
        ? { text: JSON.stringify(plausibleAnswer(request)).replaceAll("records.", "records, once a passkey is shown.") }
        : undefined;
    const { project: folder, options, write: save } = await draftable({ handler });
    await run({ ...options, merger: "text" });
    const { page } = await open(folder);
    await onScreen(page);
    expect(await page.getByRole("button", { name: /new candidate/ }).count()).toBe(0);
    save("system.md", SYSTEM.replace("a password", "a passkey"));
    await run({ ...options, merger: "text" });
    await click(page, /\d new candidate/);
    const rows = await page.locator(".row").allTextContents();
    expect(rows.length).toBeGreaterThan(0);
    expect(rows.filter((row) => !/New.*passkey/.test(row))).toEqual([]);
  });

  test("nothing scrolls sideways on a phone, and no page gives command-line advice", async () => {
    const { project: folder, options } = await draftable();
    await run(options);
    const { page } = await open(folder);
    await page.setViewportSize({ width: 375, height: 740 });
    await onScreen(page);
    await press(page, ACCEPT, "n");
    await write(page, `See https://example.test/${"long".repeat(40)}`);
    await press(page, "w");
    await write(page, `Keep ${"x".repeat(200)} safe.`);
    await page.locator(".wording", { hasText: "Keep xxx" }).waitFor();
    const tooWide = () =>
      page.evaluate(() =>
        [...document.querySelectorAll("html, body *")]
          .filter((element) => element.tagName === "HTML" || /auto|scroll/.test(getComputedStyle(element).overflowX))
          .filter(({ scrollWidth, clientWidth, tagName }) => tagName !== "TEXTAREA" && scrollWidth > clientWidth)
          .map(({ tagName, className }) => `${tagName}.${className}`),
      );
    for (const key of ["e", "r", "m", "?"]) {
      await press(page, key);
      expect([key, await tooWide()]).toEqual([key, []]);
      await press(page, "Escape");
    }
    for (const link of await page.getByRole("navigation").getByRole("link").all()) {
      await link.click();
      await expect.poll(() => page.getByRole("status", { name: "Loading" }).count()).toBe(0);
      const name = await link.textContent();
      expect([name, await tooWide()]).toEqual([name, []]);
      expect(await page.locator("body").innerText()).not.toMatch(
        / --[a-z]|reqfuse (run|status|queue|import|check|fuse)|`/,
      );
    }
  });
});
