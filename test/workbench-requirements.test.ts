import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { axeFindings, hasChromium } from "./support/browser.js";
import { draftable } from "./support/projects.js";
import { specified } from "./support/specified.js";
import { CONFIRM, click, press, saved, see, workbenchInBrowser, write } from "./support/workbench-page.js";

describe.skipIf(!hasChromium())("the Requirements page", { timeout: 60_000 }, () => {
  const { open } = workbenchInBrowser();

  async function openRequirements(prepare = async (_made) => {}) {
    const made = await specified();
    await prepare(made);
    const { page } = await open(made.folder);
    await page.getByRole("link", { name: "Requirements" }).click();
    const item = (id: string) => page.getByRole("listitem", { name: id });
    const act = async (id: string, action: string) => {
      await item(id).waitFor();
      if (await item(id).getByRole("button", { expanded: false }).count()) await click(item(id), "Details");
      await click(item(id), action);
    };
    return { ...made, page, item, act };
  }

  test("freezes, approves, edits and compares, on a phone", async () => {
    const { page, act, project } = await openRequirements();
    await page.setViewportSize({ width: 375, height: 740 });
    const overflows = () => page.locator("main").evaluate((main) => main.scrollWidth > main.clientWidth);
    await click(page, "Baselines");
    await page.getByLabel("Name", { exact: true }).fill("1.0");
    await click(page, "Freeze");
    await click(page, "Approve…");
    await write(page, "Security lead");
    await see(page, /Approved by ana as Security lead/);
    expect(await overflows()).toBe(false);

    await click(page, /^Requirements/);
    await act("REQ-001", "Edit");
    await page.getByLabel("Wording", { exact: true }).fill("The portal shall log every sign-in, etc.");
    await see(page, '"etc" is vague');
    await page.getByLabel("Reason for the change").fill("More is wanted.");
    await press(page, CONFIRM);
    await click(page, "Keep the wording");
    await act("REQ-003", "Retire");
    await write(page, "The directory does it.");
    await saved(page);
    expect(await overflows()).toBe(false);

    await click(page, "Compare");
    await see(page, "0 added, 1 changed, 1 retired");
    await see(page, /Edited, by ana, .*More is wanted/);
    await page.getByLabel("Format").selectOption("md");
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
    expect(readFileSync(await download.path(), "utf8")).toContain("The directory does it");
    expect([await overflows(), project.status().unsettled.unclear]).toEqual([false, []]);
    await page.evaluate(() => location.assign("#queue?candidate=REQ-003"));
    await see(page, "Retired by ana");
  });

  test("takes evidence and risks, lists by owner, and shows evidence in Coverage", async () => {
    const { page, act, item, project } = await openRequirements(({ decide }) =>
      decide({ kind: "set", candidate: "REQ-002", owner: "Operations" }),
    );
    await act("REQ-001", "Add evidence");
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "audit.txt", mimeType: "text/plain", buffer: Buffer.from("abc") });
    await click(page, "Record");
    await item("REQ-001").getByText("Verified", { exact: true }).waitFor();
    expect(project.specification().requirements[0].evidence[0].file.sha256).toMatch(/^ba7816bf8f01cfea/);

    await act("REQ-002", "Accept the risk");
    await page.getByLabel("Reason (exported)").fill("Tapes go next year.");
    await page.getByLabel("Risk owner").fill("Operations");
    await page.getByLabel("Review by").fill("2020-01-01");
    await press(page, CONFIRM);
    await see(page, "Overdue");
    await page.getByLabel("Group by").selectOption("owner");
    expect(await page.locator("main h2").allTextContents()).toEqual(["Operations", "No owner"]);
    expect(await axeFindings(page)).toEqual([]);
    await click(page, "Check");
    await see(page, "The accepted risk on REQ-002 is overdue");
    await page.getByRole("link", { name: "Coverage" }).click();
    await see(page, "1 of 1 verified");
  });

  test("shows a model's split after consent, and takes it", async () => {
    const { mock } = await draftable();
    const { page, act, item } = await openRequirements(async ({ decide, folder }) => {
      writeFileSync(join(folder, "reqfuse.yaml"), `models: ["${mock.spec()}"]\n`);
      await decide({
        kind: "edit",
        candidate: "REQ-001",
        text: "The portal shall log every sign-in and shall lock idle sessions.",
      });
    });
    await act("REQ-001", "Ask a model");
    await click(page, "Split it");
    await page.getByRole("button", { name: "Allow it" }).waitFor();
    expect(mock.requests).toHaveLength(0);
    await click(page, "Allow it");
    await see(page, "A new requirement");
    await press(page, CONFIRM);
    await item("REQ-004").getByText("The portal shall lock idle sessions.").waitFor();
  });
});
