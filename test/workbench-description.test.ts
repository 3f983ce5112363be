import { describe, expect, test } from "vitest";
import { run } from "../src/index.js";
import { axeFindings, hasChromium } from "./support/browser.js";
import { png } from "./support/documents.js";
import { draftable, SYSTEM } from "./support/projects.js";
import { scratch } from "./support/scratch.js";
import { click, see, workbenchInBrowser } from "./support/workbench-page.js";

describe.runIf(hasChromium())("the description on the Run page", () => {
  const { open } = workbenchInBrowser();

  test("asks whether an upload replaces another, and shows what models get", async () => {
    const { page } = await open(scratch());
    const upload = (name, text) =>
      page
        .locator("input[type=file]")
        .first()
        .setInputFiles({ name, mimeType: "text/html", buffer: Buffer.from(text) });
    const chosen = () => page.locator(".notice > code").allTextContents();

    await upload("clinic.html", "<p>Sessions last 60 minutes.<p hidden>A hint");
    await see(page, /left out hidden text \(“A hint”\)/);
    await upload("clinic v2.html", "<p>Sessions last <s>60</s>15 minutes.");
    await click(page, "Replace inputs/clinic.html");
    await page.getByText("What models get: 1 passage").click();
    await see(page, "Sessions last ~~60~~15 minutes.");

    await upload("clinic v2.html", "<p>It is password=clinic123 there.");
    await click(page, "Keep both");
    await see(page, /seems to contain a password or key in .*line 1/);
    expect(await chosen()).toEqual(["inputs/clinic v2.html", "inputs/2/clinic v2.html"]);
    await click(page, "Not a secret");
    await page.getByText(/seems to contain a password/).waitFor({ state: "detached" });
  });

  test("shows a figure beside its reading, which can be corrected", async () => {
    const { project, options, write } = await draftable();
    write("zones.png", png("red"));
    write("system.md", `${SYSTEM}\n![Zones](zones.png)\n`);
    await run({ ...options, runs: 1 });
    const { page } = await open(project);
    await page.getByRole("link", { name: "Run" }).first().click();
    await page.getByText("1 figure", { exact: true }).click();
    await see(page, "Read by compatible:mock");
    const pixel = () =>
      page.locator("figure canvas").evaluate((canvas) => [...canvas.getContext("2d").getImageData(9, 9, 1, 1).data]);
    await expect.poll(pixel).toEqual([255, 0, 0, 255]);

    await click(page, "Correct");
    await page.getByLabel("What the figure says").fill("Portal → Ledger: over TLS");
    await click(page, "Save the correction");
    await see(page, "Corrected by ana");
    expect(await axeFindings(page)).toEqual([]);
  });
});
