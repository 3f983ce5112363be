import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { axeFindings, hasChromium } from "./support/browser.js";
import { saved } from "./support/saved.js";
import { scratch } from "./support/scratch.js";
import { click, see, workbenchInBrowser } from "./support/workbench-page.js";

describe.runIf(hasChromium())("tables in the workbench", () => {
  const { open, openQueue } = workbenchInBrowser();

  async function name(page, label, path) {
    await page.getByLabel(label).fill(path);
    await page.keyboard.press("Enter");
  }

  test("a catalogue's columns are picked, and its controls narrowed and ticked", async () => {
    const csv =
      'Kennung,Maßnahme,family,tags\nA1,Sperren.,"Audit, Logs",L1\nA2,Läuten.,"Audit, Logs",L1\nA3,Prüfen.,"Audit, Logs",L2\nB1,Zählen.,Keys,L1';
    const { page } = await open(join(scratch(), "new"));
    await name(page, "Path of another catalogue", saved("k.csv", csv));
    await see(page, "Choose the columns in the preview.");
    await page.getByLabel("Text column").selectOption("Maßnahme");
    await see(page, "4 of 4 controls chosen");
    await click(page, "L1");
    await see(page, "3 of 4 controls chosen");
    await click(page, "Audit, Logs");
    await see(page, "2 of 4 controls chosen");
    await page.getByRole("checkbox", { name: /A1/ }).uncheck();
    await see(page, "1 of 4 controls chosen");
    expect(await page.getByLabel("Filter by ids").inputValue()).toBe("L1+Audit, Logs,!A1");
    expect(await axeFindings(page)).toEqual([]);
    await click(page, "None");
    await page.getByRole("checkbox", { name: /B1/ }).check();
    expect(await page.getByLabel("Filter by ids").inputValue()).toBe("B1");
  });

  test("a wrong catalogue for a profile can be replaced", async () => {
    const catalog = (id) => saved("c.json", JSON.stringify({ catalog: { controls: [{ id, title: "Lock." }] } }));
    const profile = { imports: [{ "include-controls": [{ "with-ids": ["d-2"] }] }] };
    const { page } = await open(join(scratch(), "new"));
    await name(page, "Path of another catalogue", saved("p.json", JSON.stringify({ profile })));
    await name(page, "Path of the profile's catalogue", catalog("x-1"));
    await see(page, "It was made for another catalogue");
    await name(page, "Path of the profile's catalogue", catalog("d-2"));
    await see(page, "1 of 1 control chosen");
  });

  test("a file is previewed, imported and taken back", async () => {
    const { page, project } = await openQueue();
    const texts = () => project.queue().map(({ text }) => text);
    const before = texts();
    await page.getByRole("link", { name: "Import" }).click();
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(saved("team.csv", "Nr;Wunsch\nW1;Es muss <b>läuten</b>."));
    await page.getByLabel("Text column").selectOption("Wunsch");
    await see(page, "Candidate GEN#1, under no control");
    expect(texts()).toEqual(before);
    expect(await axeFindings(page)).toEqual([]);
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await see(page, "Imported inputs/team.csv.");
    expect(texts()).toContain("Es muss <b>läuten</b>.");
    await click(page, "Undo the import of team.csv");
    await see(page, "Undone by ana");
    expect(texts()).toEqual(before);
  });
});
