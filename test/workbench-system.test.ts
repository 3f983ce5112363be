import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { axeFindings, hasChromium } from "./support/browser.js";
import { DRAWING, modelled } from "./support/modelled.js";
import { scratch } from "./support/scratch.js";
import {
  CONFIRM,
  click,
  onScreen,
  press,
  saved,
  see,
  UNDO,
  workbenchInBrowser,
  write,
} from "./support/workbench-page.js";

const MARKUP = "<img src=x onerror=a>";

describe.runIf(hasChromium())("the system model in the workbench", { timeout: 90_000 }, () => {
  const { open } = workbenchInBrowser();
  const visit = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
  const drawn = (page, id) => page.locator(`.diagram [data-element=${id}]`);

  test("is drawn, corrected and answered", async () => {
    const { folder, project } = await modelled();
    const { page } = await open(folder);
    await visit(page, "System");
    await click(page, "Correct E1");
    await page.getByLabel("Name", { exact: true }).fill(MARKUP);
    await press(page, CONFIRM);
    await drawn(page, "E1").getByText("<img src=x").last().waitFor();
    await click(page, "Answer Q1");
    await write(page, "Seven years.");
    await see(page, "Undo “Answer Q1”");
    await click(page, "Add a threat");
    await page.getByLabel("Title").fill("Flood");
    await page.getByRole("checkbox", { name: "Records database" }).check();
    await press(page, CONFIRM);
    await see(page, "TA1");
    await click(page, "Remove E3");
    await drawn(page, "E3").waitFor({ state: "detached" });
    await press(page, UNDO);
    await drawn(page, "E3").waitFor();
    expect(await axeFindings(page)).toEqual([]);

    await drawn(page, "E2").click();
    await see(page, "Clerks use the portal");
    await drawn(page, "E3").waitFor({ state: "detached" });
    await saved(page);
    const { elements, threats } = project.system();
    expect(elements[0]).toMatchObject({ name: MARKUP, otherNames: ["Portal"] });
    expect(threats.at(-1)).toMatchObject({ title: "Flood", elements: ["E2"] });
    expect(project.description().passages.at(-1).text).toContain("Seven years.");
  });

  test("names a candidate's links, which can be changed and filtered by", async () => {
    const { folder } = await modelled();
    const { page } = await open(folder);
    const id = await onScreen(page);
    await see(page, "Threat: Altered manifest");
    await click(page, "Change elements and threats");
    await page.getByRole("checkbox", { name: "Agent" }).check();
    await press(page, CONFIRM);
    await page.locator("article").getByRole("button", { name: "Agent" }).waitFor();
    await page.getByLabel("Element", { exact: true }).selectOption("E3");
    await expect.poll(() => page.locator(".list .row").count()).toBe(1);
    await expect.poll(() => page.url()).toContain("element=E3");
    expect(await onScreen(page)).toBe(id);
    await press(page, "Shift+ArrowRight");
    await see(page, "Nothing more matches");
  });

  test("asks for what a hole lacks, on a phone, and shows what came", async () => {
    const { folder, model, mock } = await modelled();
    model.requirement = { text: "Agents shall hand back their badges on leaving.", elements: ["E3"] };
    const { page } = await open(folder);
    await page.setViewportSize({ width: 375, height: 700 });
    await visit(page, "Coverage");
    await see(page, "2 threats with no accepted requirement");
    await click(page, "Agent, B: 0 accepted, 0 to read");
    expect(await axeFindings(page)).toEqual([]);
    expect(await page.evaluate("document.querySelector('main').scrollWidth")).toBeLessThanOrEqual(375);
    const before = mock.requests.length;
    await click(page.getByLabel("Elements and controls"), "Look for what is missing");
    await see(page, "1 new candidate to read.");
    await see(page, "hand back their badges");
    expect(mock.requests[before].prompt).toMatch(/The control B\s+The element Agent/);
  });

  test("shows a drawing before there is a project, and offers the paper's chains", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "system.drawio"), DRAWING);
    writeFileSync(join(folder, "reqfuse.yaml"), "system: [system.drawio]\n");
    const { page } = await open(folder);
    await page.getByLabel("Drafting method").selectOption("staged");
    await see(page, "Three calls for each control");
    await visit(page, "System");
    await drawn(page, "E2").getByText("Ledger").last().waitFor();
  });
});
