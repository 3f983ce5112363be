import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import type { Overview } from "../../src/server/api.js";
import { launchBrowser } from "../../test/support/browser.js";
import { startWorkbench } from "../../test/support/workbench.js";
import { printTable } from "../support/measure.js";
import { inProject } from "./project.js";

const SHAPE = { controls: 352, runs: 24 };
const LOADS = 5;
const PRESSES = 120;
/** Four decisions a second, which is far faster than anyone reads. */
const PACE_MS = 250;

/**
 * Runs in the page. It notes the time from the last key press, or from the start of navigation, to the end of the
 * first frame that shows a new candidate whole: its wording, votes and statements.
 */
const STOPWATCH = `
  window.laps = [];
  let start = 0, shown;
  addEventListener("keydown", (event) => { start = event.timeStamp; }, true);
  new MutationObserver(() => {
    const id = document.querySelector("article[aria-busy=false]")?.ariaLabel;
    if (!id || id === shown) return;
    shown = id;
    const from = start;
    const stop = () => laps.push(performance.now() - from);
    requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });`;

/** Waits at least one beat, and then for as long as the candidate takes. */
async function nextLap(page: Page): Promise<number> {
  for (;;) {
    await sleep(PACE_MS);
    const lap = await page.evaluate<number | undefined>("laps.splice(0).at(-1)");
    if (lap !== undefined) return lap;
  }
}

/** With nothing cached. */
async function load(browser: Browser, url: string): Promise<{ page: Page; milliseconds: number }> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(STOPWATCH);
  await page.goto(url);
  return { page, milliseconds: await nextLap(page) };
}

/** Two of three are accepted, and the third is rejected. */
async function review(page: Page): Promise<number[]> {
  const laps: number[] = [];
  for (let press = 0; press < PRESSES; press++) {
    await page.keyboard.press(press % 3 === 2 ? "Shift+ArrowLeft" : "Shift+ArrowRight");
    laps.push(await nextLap(page));
  }
  return laps;
}

function summary(name: string, times: number[]): (string | number)[] {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)} ms`;
  return [name, times.length, at(0.5), at(0.95), at(1)];
}

export const timeScreens = (): Promise<void> =>
  inProject(SHAPE, async (folder) => {
    const [server, browser] = [await startWorkbench(folder), await launchBrowser()];
    try {
      const loads: number[] = [];
      while (loads.length < LOADS - 1) {
        const { page, milliseconds } = await load(browser, server.url);
        loads.push(milliseconds);
        await page.close();
      }
      const { page, milliseconds } = await load(browser, server.url);
      const { candidates } = (await server.ask<Overview>("overview")).status;
      const shortlisted = await review(page);
      await page.keyboard.press("v");
      await page.getByLabel("Depth").selectOption("none");
      printTable(
        `Chromium at 1280 px, on ${candidates} candidates`,
        ["", "times", "median", "95th percentile", "worst"],
        [
          summary("first screen", [...loads, milliseconds]),
          summary("key press to next candidate, on the shortlist", shortlisted),
          summary("key press to next candidate, in the whole queue", await review(page)),
        ],
      );
    } finally {
      await Promise.all([browser.close(), server.stop()]);
    }
  });
