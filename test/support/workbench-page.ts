import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser, openPage } from "./browser.js";
import { importRows, opened } from "./projects.js";
import { scratch } from "./scratch.js";
import { startWorkbench } from "./workbench.js";

export const [ACCEPT, REJECT, DUPLICATE, DEFER] = [
  "Shift+ArrowRight",
  "Shift+ArrowLeft",
  "Shift+ArrowUp",
  "Shift+ArrowDown",
];
export const [UNDO, REDO, CONFIRM] = ["Control+z", "Control+Shift+z", "Control+Enter"];

export const LOG = "The portal shall log every change to a cargo manifest";

/** Four candidates under A, the first two with the most votes; and under B, one that nearly repeats the first. */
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

/** Call it inside a `describe`, whose tests then share one browser. */
export function workbenchInBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function open(folder: string) {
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

  return { open, openQueue };
}

/** The id of the candidate on screen, once it has loaded. */
export const onScreen = (page: Page) => page.locator("article[aria-busy=false]").getAttribute("aria-label");
export const showing = (page: Page, id: string) =>
  page.locator(`article[aria-label="${id}"][aria-busy=false]`).waitFor();
export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const saved = (page: Page) => see(page, "All saved");
export const click = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name }).first().click();

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Into the open dialog, which it then confirms. */
export async function write(page: Page, text: string): Promise<void> {
  await page.keyboard.insertText(text);
  await press(page, CONFIRM);
}

/** Presses Tab until the element has the focus. */
export async function tabTo(page: Page, locator: Locator): Promise<void> {
  await locator.and(page.locator(":not(:disabled)")).waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await locator.and(page.locator(":focus")).count()) return;
    await press(page, "Tab");
  }
  throw new Error(`The keyboard cannot reach ${locator}`);
}

export async function activate(page: Page, name: string, role: "button" | "link" = "button"): Promise<void> {
  await tabTo(page, page.getByRole(role, { name }).first());
  await press(page, "Enter");
}
