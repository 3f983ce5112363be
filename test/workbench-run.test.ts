import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { run } from "../src/index.js";
import { axeFindings, hasChromium } from "./support/browser.js";
import { plausibleAnswer } from "./support/mock-answer.js";
import { draftable, SYSTEM } from "./support/projects.js";
import { scratch } from "./support/scratch.js";
import {
  ACCEPT,
  activate,
  CONFIRM,
  click,
  onScreen,
  press,
  saved,
  see,
  tabTo,
  workbenchInBrowser,
  write,
} from "./support/workbench-page.js";

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

describe.runIf(hasChromium())("setting up a run", () => {
  const { open } = workbenchInBrowser();

  async function enter(page, text) {
    await page.keyboard.insertText(text);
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
      await enter(page, path);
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
    await enter(page, join(inputs, "controls.csv"));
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
    await press(page, ACCEPT);
    await onScreen(page);
    await press(page, "e", "ControlOrMeta+a");
    await write(page, "The gateway shall admit only named clerks.");
    await press(page, "r", "ArrowUp", CONFIRM, "w");
    await write(page, "The safe shall be locked at night.");
    await saved(page);

    await expect.poll(() => page.locator(".wording").textContent()).toContain("The safe shall be locked");
    await activate(page, "Export", "link");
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

  test("lifts a saved budget, says that a host is silent, and stops a run with its calls", async () => {
    const { project, mock, write: save } = await draftable({ handler: () => "hang" });
    save(
      "reqfuse.yaml",
      `system: [system.md]\ncontrols: { source: controls.csv }\nmodels: ["${mock.spec()}"]\nbudget: 5\n`,
    );
    const { page } = await open(project);
    await page.getByText("Merging, critics, screening and budget").click();
    await page.getByLabel("Budget, in US dollars").fill("");
    await click(page, "Allow these");
    await click(page, "Start drafting");
    await expect.poll(() => mock.open, { timeout: 15_000 }).toBeGreaterThan(0);
    expect(readFileSync(join(project, "reqfuse.yaml"), "utf8")).not.toContain("budget");
    await page.getByText(`no reply from ${new URL(mock.url).host} for`).waitFor({ timeout: 30_000 });
    expect(await page.getByText(/ s left/).count()).toBe(0);
    await page.getByRole("button", { name: "Stop" }).click();
    await see(page, "Stopped, with every finished call kept");
    await expect.poll(() => mock.open).toBe(0);
  });

  test("a reload keeps a run that is set up and not yet started", async () => {
    const { project: inputs, mock } = await draftable();
    const { page } = await open(join(scratch(), "new"));
    await page.getByLabel("Path of a description").fill(join(inputs, "system.md"));
    await press(page, "Enter");
    await page.getByLabel("Model 1", { exact: true }).fill(mock.spec());
    await see(page, `The description goes to ${new URL(mock.url).host}`);
    await page.reload();
    await see(page, `The description goes to ${new URL(mock.url).host}`);
    expect(await page.getByLabel("Model 1", { exact: true }).inputValue()).toBe(mock.spec());
  });

  test("a tab left open drops a description that has been replaced since", async () => {
    const { project, options, write: save } = await draftable();
    await run(options);
    const { page } = await open(project);
    await onScreen(page);
    await press(page, "4");
    await click(page, "Remove system.md");
    await page.getByLabel("Path of a description").fill("system.md");
    await press(page, "Enter");
    save("v2.md", SYSTEM.replace("a password", "a passkey"));
    await run({ ...options, system: [join(project, "v2.md")] });
    await page.getByRole("button", { name: "Remove v2.md" }).waitFor();
    expect(await page.getByRole("button", { name: "Remove system.md" }).count()).toBe(0);
  });
});
