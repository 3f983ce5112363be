import { describe, expect, test } from "vitest";
import { axeFindings, hasChromium } from "./support/browser.js";
import { jiraExport, jiraRows } from "./support/jira.js";
import { saved as savedFile } from "./support/saved.js";
import { ACCEPT, click, LOG, press, saved, see, workbenchInBrowser } from "./support/workbench-page.js";

describe.runIf(hasChromium())("agents and Jira in the workbench", () => {
  const { openQueue } = workbenchInBrowser();

  async function withRequirement() {
    const opened = await openQueue();
    await press(opened.page, ACCEPT);
    await expect.poll(() => opened.project.specification().requirements).toHaveLength(1);
    return opened;
  }

  test("suggestions are marked, compared, taken and dismissed", async () => {
    const { page, project } = await withRequirement();
    const text = `${LOG} within <b>one</b> second.`;
    await project.decide(
      [
        { kind: "suggest", change: { type: "rewording", requirement: "REQ-001", text }, reason: "No time was given." },
        {
          kind: "suggest",
          change: { type: "evidence", requirement: "REQ-001", result: "passed", test: "logs changes" },
        },
      ],
      { by: "coder", actor: { kind: "agent" } },
    );
    await page.getByRole("link", { name: /Suggestions\s*2/ }).click();
    await see(page, "coder suggests a rewording of REQ-001");
    expect((await page.locator("ins").allTextContents()).join("")).toContain("<b>one</b>");
    expect(await axeFindings(page)).toEqual([]);
    await click(page.getByRole("region", { name: "S1" }), "Take suggestion");
    await see(page, "can only be dismissed");
    await click(page.getByRole("region", { name: "S2" }), "Dismiss");
    await see(page, "No suggestion is waiting");
    expect(project.specification().requirements).toMatchObject([{ text, acceptedBy: "ana", evidence: [] }]);
  });

  test("Jira's export is imported, and the requirement shows its issue", async () => {
    const { page, project } = await withRequirement();
    const [issue] = jiraRows(await project.export("jira"));
    await page.getByRole("link", { name: "Import" }).click();
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(savedFile("Jira.csv", jiraExport([{ ...issue, "Issue Key": "SEC-1" }])));
    await see(page, "REQ-001 is SEC-1: To Do");
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await see(page, "Imported inputs/Jira.csv.");

    await page.getByRole("link", { name: "Export" }).click();
    for (const [name, count] of [
      ["Download jira", 0],
      ["Download all issues", 1],
    ]) {
      const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
      expect(jiraRows((await (await download.createReadStream()).toArray()).join(""))).toHaveLength(count);
    }

    await page.getByRole("link", { name: "History" }).click();
    await click(page, /^Show /);
    await click(page, "SEC-1: To Do");
    await page.getByLabel("Issue key").fill("sec-2");
    await click(page, "Save");
    await see(page, "Linked REQ-001 to SEC-2");
    await saved(page);
  });
});
