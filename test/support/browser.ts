import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { available } from "./shared.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const executablePath =
  process.env.REQFUSE_CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export const hasChromium = (): boolean =>
  available("Chromium, on PATH or named in REQFUSE_CHROMIUM", executablePath !== undefined);

export const launchBrowser = (): Promise<Browser> => chromium.launch({ executablePath });

/** A profile of its own at 1280 px. `faults` gathers script errors, policy violations and requests to other hosts. */
export async function openPage(browser: Browser, url: string): Promise<{ page: Page; faults: string[] }> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on(
    "console",
    (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()),
  );
  context.on(
    "request",
    (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()),
  );
  const page = await context.newPage();
  await page.goto(url);
  return { page, faults };
}

/** What axe finds serious or critical on the page, in both themes. */
export async function axeFindings(page: Page): Promise<string[]> {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const findings: string[] = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate<
      string[]
    >(`axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) =>
      violations.filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => id + ": " + nodes[0].html))`);
    findings.push(...found.map((finding) => `${colorScheme} ${finding}`));
  }
  return findings;
}
