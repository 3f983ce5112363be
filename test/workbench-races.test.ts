import { EventEmitter, once } from "node:events";
import { describe, expect, test } from "vitest";
import { hasChromium } from "./support/browser.js";
import { ACCEPT, click, press, saved, see, showing, workbenchInBrowser, write } from "./support/workbench-page.js";

/** Keeps the tab's requests to a route waiting until the returned function is called. */
async function hold(page, route: string) {
  const gate = new EventEmitter();
  const opened = once(gate, "open");
  await page.route(`**/api/${route}*`, (request) => opened.then(() => request.continue()).catch(() => {}));
  return () => gate.emit("open");
}

const link = (key: string) => ({ kind: "link-issue", requirement: "REQ-001", issue: { key } });

describe.runIf(hasChromium())("answers and events that arrive in an awkward order", () => {
  const { openQueue } = workbenchInBrowser();

  async function withRequirement() {
    const opened = await openQueue();
    await press(opened.page, ACCEPT);
    await opened.page.locator("main").getByText("REQ-001").first().waitFor();
    return opened;
  }

  async function showRequirement(page) {
    await page.getByRole("link", { name: "History" }).click();
    await click(page, /^Show /);
    await showing(page, "A#1");
  }

  /** Stops the tab's updates of the queue, once the one that may be under way has ended. */
  async function holdQueue(page) {
    await hold(page, "queue");
    await page.waitForRequest("**/api/queue*");
  }

  test("a change that the candidate shows before the queue does is no conflict", async () => {
    const { page, project } = await withRequirement();
    await holdQueue(page);
    await project.decide(link("SEC-1"), { by: "bo" });
    await showRequirement(page);
    await click(page, "SEC-1");
    await page.getByLabel("Issue key").fill("SEC-2");
    await click(page, "Save");
    await see(page, "Linked REQ-001 to SEC-2");
    await saved(page);
  });

  test("and can be acknowledged at once", async () => {
    const { page, project } = await withRequirement();
    await holdQueue(page);
    await project.decide({ kind: "set", candidate: "A#1", owner: "Ops" }, { by: "bo" });
    await showRequirement(page);
    await click(page, "I have seen it");
    await page.getByText("Changed while you were reading").waitFor({ state: "detached" });
  });

  test("a change that arrives behind an open dialog is a conflict", async () => {
    const { page, project } = await withRequirement();
    await showRequirement(page);
    await click(page, "Link a Jira issue");
    await project.decide(link("SEC-1"), { by: "bo" });
    await see(page, "SEC-1");
    await write(page, "SEC-2");
    await see(page, "Not saved:");
    expect(project.candidate("A#1").issue.key).toBe("SEC-1");
  });

  test("a change that the queue has, and the page does not show yet, is a conflict", async () => {
    const { page, project } = await withRequirement();
    await page.getByRole("link", { name: /^Requirements/ }).click();
    await click(page, "Details and actions");
    await hold(page, "specification");
    const refetching = page.waitForRequest("**/api/specification*");
    await project.decide({ kind: "set", candidate: "A#1", owner: "Ops" }, { by: "bo" });
    await refetching;
    await click(page, /^Retire$/);
    await write(page, "Nobody owns it.");
    await see(page, "Not saved:");
    expect(project.candidate("A#1").status).toBe("accepted");
  });

  test("a written requirement that is saved late does not take the analyst off another page", async () => {
    const { page } = await openQueue();
    const release = await hold(page, "decisions");
    await click(page, "Write your own");
    await page.getByRole("dialog").locator("textarea").first().fill("The safe shall be locked at night.");
    await click(page, "Add as accepted");
    await page.getByRole("link", { name: "History" }).click();
    await page.locator("a[aria-current=page]", { hasText: "History" }).waitFor();
    release();
    await saved(page);
    expect(await page.locator("nav a[aria-current=page]").textContent()).toContain("History");
  });

  test("a link that is followed just as the queue writes its address still leads to its page", async () => {
    const { page } = await openQueue();
    await page.evaluate(() => {
      // Keeps the delayed write of the address, so that it can be run between the click and the click's event.
      const timers = [];
      const { setTimeout } = window;
      window.setTimeout = (run, delay) => (delay > 0 ? -timers.push(run) : setTimeout(run));
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
      window.setTimeout = setTimeout;
      if (timers.length === 0) throw new Error("The queue did not mean to write its address.");
      document.querySelector('a[href="#history"]').click();
      for (const run of timers) run();
    });
    await page.locator("a[aria-current=page]", { hasText: "History" }).waitFor();
    expect(new URL(page.url()).hash).toBe("#history");
  });

  test("a link to a candidate that does not exist says so before another is shown", async () => {
    const { page } = await openQueue();
    await page.evaluate(() => location.assign("#queue?candidate=REQ-999"));
    await see(page, "names REQ-999, which this project does not have");
    await showing(page, "A#1");
    await click(page, "Dismiss");
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});
