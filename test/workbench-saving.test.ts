import { EventEmitter, once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { axeFindings, hasChromium } from "./support/browser.js";
import { startWorkbench } from "./support/workbench.js";
import {
  ACCEPT,
  click,
  DEFER,
  onScreen,
  press,
  REDO,
  REJECT,
  saved,
  see,
  showing,
  UNDO,
  workbenchInBrowser,
  write,
} from "./support/workbench-page.js";

describe.runIf(hasChromium())("saving, undoing and working side by side", () => {
  const { openQueue } = workbenchInBrowser();
  const accepted = (project) =>
    project
      .queue({ status: ["accepted"] })
      .map(({ id }) => id)
      .sort();

  test("the footer names what it undoes and redoes, even after a reload", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT, ACCEPT);
    await saved(page);
    await page.reload();
    await click(page, "Undo “Accept A#2: Backups shall be kept");
    await showing(page, "A#2");
    await expect.poll(() => accepted(project)).toEqual(["A#1"]);
    await press(page, UNDO, UNDO, REDO);
    await see(page, "Redo “Accept A#2:");
    await saved(page);
    expect(accepted(project)).toEqual(["A#1"]);
    await press(page, REDO);
    await expect.poll(() => accepted(project)).toEqual(["A#1", "A#2"]);
  });

  test("the footer names a requirement by its id", async () => {
    const { page } = await openQueue();
    await press(page, ACCEPT);
    await click(page, "REQ-001");
    await showing(page, "A#1");
    await press(page, "n");
    await write(page, "Ask the vendor.");
    await see(page, "Undo “Note on REQ-001”");
  });

  test("after an undo in History, the footer takes back that undo and nothing else", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT, ACCEPT, "3");
    await click(page, /^Undo decision 1$/);
    await expect.poll(() => accepted(project)).toEqual(["A#2"]);
    await click(page, "Undo “Undo decision 1”");
    await expect.poll(() => accepted(project)).toEqual(["A#1", "A#2"]);
  });

  test("an undo takes nothing else when someone has taken its decision back already", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT, ACCEPT);
    await saved(page);
    await project.decide({ kind: "undo", subject: "A#2" });
    await press(page, UNDO);
    await see(page, "Not saved: Undo “Accept A#2:");
    expect(accepted(project)).toEqual(["A#1"]);
  });

  test("a refused undo offers to undo what builds on it too", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT);
    await saved(page);
    await project.decide({ kind: "edit", candidate: "A#1", text: "The portal shall log." }, { by: "bo" });
    await press(page, UNDO);
    await click(page, "Undo that too");
    await expect
      .poll(() => project.candidate("A#1"))
      .toMatchObject({ status: "open", text: expect.stringContaining("cargo") });
  });

  test("a refused undo is tried again by the key, and passed over only once it is cancelled", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT, ACCEPT);
    await saved(page);
    await project.decide({ kind: "edit", candidate: "A#2", text: "Backups shall be kept." }, { by: "bo" });
    for (let tries = 0; tries < 2; tries++) {
      await Promise.all([page.waitForResponse("**/api/decisions*"), press(page, UNDO)]);
      await see(page, "Not saved: Undo");
      expect(accepted(project)).toEqual(["A#1", "A#2"]);
    }
    expect(await page.getByText("Not saved: Undo").count()).toBe(1);
    await click(page, "Cancel");
    await press(page, UNDO);
    await expect.poll(() => accepted(project)).toEqual(["A#2"]);
  });

  test("an undone deferral comes back to where the review was", async () => {
    const { page } = await openQueue();
    await press(page, DEFER);
    await page.locator(".row").last().getByText("A#1").waitFor();
    await saved(page);
    await press(page, UNDO);
    await showing(page, "A#1");
    await page.locator(".row").first().getByText("A#1").waitFor();
    await press(page, "j");
    await showing(page, "A#2");
  });

  test("a reload asks first while a dialog holds typed text", async () => {
    const { page } = await openQueue();
    await press(page, "e");
    await page.keyboard.insertText(" And every reading of one.");
    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    expect((await asked).type()).toBe("beforeunload");
    await (await asked).dismiss();
    expect(await page.getByLabel("Wording").first().inputValue()).toContain("And every reading of one.");
  });

  test("an accept may come straight after an undo", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT);
    await page.locator("main").getByText("REQ-001").first().waitFor();
    const pressed = new EventEmitter();
    const held = once(pressed, "both");
    await page.route("**/api/decisions*", (route) => held.then(() => route.continue()));
    await press(page, UNDO, ACCEPT);
    pressed.emit("both");
    await expect.poll(() => project.history().map(({ kind }) => kind)).toEqual(["accept", "undo", "accept"]);
    expect(accepted(project)).toEqual(["A#1"]);
  });

  test("undoing a merge goes back to the candidate", async () => {
    const { page, project } = await openQueue();
    await press(page, "j", "m");
    await write(page, "A#1");
    await see(page, "5 drafts");
    expect(await page.getByText("Changed while you were reading").count()).toBe(0);
    await press(page, UNDO);
    await showing(page, "A#2");
    await press(page, ACCEPT);
    await expect.poll(() => accepted(project)).toEqual(["A#2"]);
  });

  test("decisions that the server has not taken outlive a reload", async () => {
    const { page, project } = await openQueue();
    await page.route("**/api/decisions*", (route) => route.abort());
    await press(page, ACCEPT, ACCEPT);
    await see(page, "2 decisions not saved");
    await page.reload();
    await see(page, "2 decisions not saved");
    expect(await page.getByText("All saved").count()).toBe(0);
    await page.unroute("**/api/decisions*");
    await click(page, "Retry");
    await saved(page);
    expect(accepted(project)).toEqual(["A#1", "A#2"]);
  });

  test("and a closed tab, and go to a restarted server", async () => {
    const { folder, server, page, project } = await openQueue();
    await server.stop("SIGKILL");
    await press(page, ACCEPT, ACCEPT);
    await see(page, "2 decisions not saved");
    await page.close();
    const again = await startWorkbench(folder, { port: server.port });
    onTestFinished(() => again.stop());
    const next = await page.context().newPage();
    await next.goto(again.url);
    await saved(next);
    expect(project.history().map(({ by, subjects }) => `${by} ${subjects[0]}`)).toEqual(["ana A#1", "ana A#2"]);
  });

  test("a conflict shows both values and overwrites nothing, even after a reload", async () => {
    const { page, project } = await openQueue();
    await press(page, "e", "ControlOrMeta+a");
    await project.decide({ kind: "edit", candidate: "A#1", text: "The portal shall log reads." }, { by: "bo" });
    await write(page, "The portal shall log writes.");
    await see(page, "Not saved: Accept A#1");
    await page.reload();
    const sides = page.getByRole("alert").locator(".side-by-side > div");
    await expect
      .poll(() => sides.allTextContents())
      .toEqual([expect.stringMatching(/now.*log reads/), expect.stringMatching(/Yours.*log writes/)]);
    await page.getByRole("alert").filter({ hasText: "bo: Edited A#1" }).first().waitFor();
    expect(project.candidate("A#1").status).toBe("open");
    expect(await axeFindings(page)).toEqual([]);
    await click(page, "Save mine anyway");
    await expect.poll(() => project.candidate("A#1").text).toBe("The portal shall log writes.");
  });

  test("whoever is overruled is told, until they have seen it", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT, ACCEPT);
    await saved(page);
    await project.decide({ kind: "note", candidate: "A#2", text: "Fine." }, { by: "bo" });
    await project.decide({ kind: "reject", candidate: "A#1", reason: "Out of scope" }, { by: "bo" });
    const told = page.getByRole("alert").filter({ hasText: "bo overruled you" });
    await expect.poll(() => told.allTextContents()).toEqual([expect.stringMatching(/Out of scope.*Accepted A#1/)]);
    await click(told, "Dismiss");
    await page.reload();
    await page.waitForResponse("**/api/overruled*");
    expect(await told.count()).toBe(0);
  });

  test("another tab's work shows, and the candidate stays on screen", async () => {
    const { server, page, project } = await openQueue();
    const other = await page.context().newPage();
    await other.goto(server.url);
    await onScreen(other);
    await press(other, ACCEPT);
    await page.bringToFront();
    await see(page, "Changed while you were reading");
    expect(await onScreen(page)).toBe("A#1");
    await press(page, REJECT);
    await see(page, "Not saved: Reject REQ-001");
    expect(accepted(project)).toEqual(["A#1"]);
  });

  test("a candidate that is merged away is followed, and nothing is accepted unread", async () => {
    const { page, project } = await openQueue();
    await press(page, "j");
    await showing(page, "A#2");
    await project.decide({ kind: "merge", candidate: "A#1", other: "A#2" });
    await showing(page, "A#1");
    await see(page, "Changed while you were reading");
    await press(page, ACCEPT);
    await see(page, "Not saved: Accept A#1:");
    expect(accepted(project)).toEqual([]);
  });

  test("insisting overrules only what the alert named", async () => {
    const { page, project } = await openQueue();
    await press(page, "x", "x");
    await project.decide({ kind: "note", candidate: "A#1", text: "Hm." }, { by: "first" });
    await project.decide({ kind: "defer", candidate: "A#2" }, { by: "second" });
    await press(page, ACCEPT);
    await page
      .getByRole("alert")
      .filter({ hasText: /Accept 2 candidates.*first.*second/ })
      .waitFor();
    await project.decide({ kind: "reject", candidate: "A#2" }, { by: "third" });
    await click(page, "Save mine anyway");
    await page
      .getByRole("alert")
      .filter({ hasText: /Accept 2 candidates.*third/ })
      .waitFor();
    expect(accepted(project)).toEqual([]);
    await click(page, "Save mine anyway");
    await expect.poll(() => accepted(project)).toEqual(["A#1", "A#2"]);
  });
});
