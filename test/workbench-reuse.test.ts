import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { axeFindings, hasChromium } from "./support/browser.js";
import { withBaseline, withSecondCatalogue } from "./support/reuse.js";
import { scratch } from "./support/scratch.js";
import { CONFIRM, click, press, saved, see, workbenchInBrowser, write } from "./support/workbench-page.js";

describe.runIf(hasChromium())("reuse in the workbench", () => {
  const { open } = workbenchInBrowser();

  test("mappings are settled on the Coverage page, and a requirement is traced by hand", async () => {
    const { folder, project, second, runAgain, control } = await withSecondCatalogue();
    await runAgain(second);
    const { page } = await open(folder);
    await page.getByRole("link", { name: "Coverage" }).click();
    await see(page, "3 mappings to confirm");
    await see(page, "0 of 3 covered");
    expect(await axeFindings(page)).toEqual([]);
    await click(page.getByLabel("REQ-002 for Y"), "Decline");
    await click(page, "Confirm the 2 listed");
    await see(page, "1 of 3 covered");
    await click(page, "List only second");
    await click(page, "Mark as covered");
    await write(page, "Enough.");
    await see(page, "2 of 3 covered");

    await page.goto(
      page.url().replace(/#.*/, `#queue?show=all&candidate=${encodeURIComponent(project.candidate("REQ-002").id)}`),
    );
    await click(page, "Trace to a control");
    await page.getByRole("dialog").getByLabel("Control").selectOption("Z");
    await press(page, CONFIRM);
    await see(page, "Traces to 2 controls");
    await click(page, "Untrace from B");
    await click(page, "Mark as inherited");
    await write(page, "Port cloud");
    await see(page, "Inherited from Port cloud");
    await saved(page);
    expect([control("B").coverage, control("Z").coverage]).toEqual(["open", "covered"]);
  });

  test("the Run page edits each of several catalogues before one run", async () => {
    const { folder, project, second, runAgain } = await withSecondCatalogue();
    await runAgain(second);
    const { page } = await open(folder);
    await page.getByRole("link", { name: "Run" }).click();
    await page.getByRole("checkbox", { name: /Train the staff/ }).uncheck();
    await click(page, "Edit controls");
    await page.getByRole("checkbox", { name: /^B/ }).uncheck();
    await page.getByRole("button", { name: "Edit second" }).waitFor();
    await click(page, /^(Start drafting|Save the settings)/);
    await see(page, "The run has finished");
    await project.refresh();
    const selected = project.controls().filter(({ scope }) => scope === "selected");
    expect(selected.map(({ id }) => id).sort()).toEqual(["A", "X", "Y"]);
  });

  test("a project starts from an uploaded baseline, or from one of a folder's", async () => {
    const { folder: source, project: first } = await withBaseline();
    await first.baseline("v2");
    await first.exportTo(join(source, "v1.json"), "json", { baseline: "v1" });
    const { page } = await open(join(scratch(), "new"));
    await page.getByRole("link", { name: "Import" }).click();
    const card = page.getByLabel("Another system's baseline");
    await card.getByLabel("Path of a baseline").fill(source);
    await press(page, "Enter");
    await click(card, "v2");
    await see(page, "baseline v2: 3 requirements, 1 value, 1 rejection");
    await card.locator("input[type=file]").setInputFiles(join(source, "v1.json"));
    await see(page, "baseline v1: 3 requirements");
    expect(await axeFindings(page)).toEqual([]);
    await click(card, "Add them as candidates");
    await page.getByRole("link", { name: "Queue" }).click();
    await page.locator("article .badge", { hasText: "Reused" }).waitFor();
    await see(page, /From REQ-00\d of Harbour office, baseline v1/);
  });
});
