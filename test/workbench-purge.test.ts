import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../src/index.js";
import { axeFindings, hasChromium, launchBrowser, openPage } from "./support/browser.js";
import { draftable } from "./support/projects.js";
import { startWorkbench } from "./support/workbench.js";

test.runIf(hasChromium())("the Run page erases a removed file's text", async () => {
  const { project, options, write } = await draftable();
  write("vault.md", "# Vault\n\nIt opens with the phrase purple walrus.\n");
  await run({ ...options, system: [...options.system, join(project, "vault.md")] });
  await run(options);
  const isStored = () => readFileSync(join(project, "reqfuse.db")).includes("purple walrus");
  const [server, browser] = [await startWorkbench(project), await launchBrowser()];
  onTestFinished(async () => void (await Promise.all([server.stop(), browser.close()])));

  const { page } = await openPage(browser, server.url);
  await page.getByRole("navigation").getByText("Run", { exact: true }).click();
  await page.getByText("The project still holds the text of vault.md").click();
  expect([isStored(), await axeFindings(page)]).toEqual([true, []]);
  await page.getByRole("button", { name: "Erase it permanently" }).click();
  await page.getByText("Erased the text of vault.md").waitFor();
  expect(isStored()).toBe(false);
});
