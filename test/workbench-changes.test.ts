import { describe, expect, test } from "vitest";
import { axeFindings, hasChromium } from "./support/browser.js";
import { finding, REWORDING, reviewed } from "./support/changed-project.js";
import { SYSTEM } from "./support/projects.js";
import { click, saved, see, workbenchInBrowser } from "./support/workbench-page.js";

describe.runIf(hasChromium())("the Changes page", () => {
  const { open } = workbenchInBrowser();
  const EDITED = SYSTEM.replace("arriving ships", "incoming ships");

  test("settles a contradiction and a rewording, and leads to what is new", async () => {
    const { folder, project, edit } = await reviewed((entry, items) => {
      const [a, b] = ["A", "B"].map((id) => entry(items.find(({ control }) => control === id).text));
      return {
        findings: [
          finding(a, { action: "reword", rewording: REWORDING }),
          finding(b, { contradiction: "An agent installs them." }),
        ],
        news: "The agent needs rules.",
      };
    });
    await edit(EDITED);
    const { page } = await open(folder);
    await page.getByRole("link", { name: "Changes" }).click();
    await see(page, "An agent installs them.");
    const [contradicted, reworded] = ["REQ-002", "REQ-001"].map((id) => page.getByLabel(id));
    expect(await page.locator("main section").first().innerText()).toContain("Contradicted");
    expect(await reworded.innerText()).toMatch(/Title:[\s\S]*Rationale:[\s\S]*Verification:/);
    expect(await axeFindings(page)).toEqual([]);

    await click(reworded, "Take the new wording");
    await click(contradicted, "Keep as it is");
    await see(page, "No changes to review");
    await saved(page);
    await project.refresh();
    expect(project.specification().requirements).toMatchObject([
      { ...REWORDING, stale: [] },
      { stale: [], conflict: { text: "An agent installs them." } },
    ]);
    await click(page, "Read what is new");
    await see(page, "The agent shall install only signed plug-ins.");
    await page.getByRole("link", { name: "Requirements" }).click();
    await see(page, "Conflicts with the design");
  });

  test("is offered when a run has read a change, and rewords the unread candidates at once", async () => {
    const { folder, project, write } = await reviewed((entry, items) => ({
      findings: items.map(({ text }) =>
        finding(entry(text), { action: "reword", rewording: { ...REWORDING, text: `${text} Always.` } }),
      ),
    }));
    write("system.md", EDITED);
    const { page } = await open(folder);
    await page.getByRole("link", { name: "Run", exact: true }).click();
    await see(page, "A model will read the change");
    await click(page, "Start drafting");
    await click(page, "Review 2 affected requirements");
    await page.getByRole("button", { name: /^Take \d+ new wordings/ }).click();
    await saved(page);
    await project.refresh();
    expect(project.changes().items.map(({ requirement }) => requirement)).toEqual(["REQ-001", "REQ-002"]);
  });

  test("keeps at once all that a model finds still right, and the system gets a name", async () => {
    const { folder, project, edit } = await reviewed();
    await edit(EDITED);
    const { page } = await open(folder);
    await page.getByRole("link", { name: "Changes" }).click();
    await click(page, "Keep 2 requirements");
    await see(page, "No changes to review");
    await page.getByRole("link", { name: "System", exact: true }).click();
    await click(page, "Name the system");
    await page.getByRole("dialog").getByRole("textbox").fill("Harbour");
    await click(page, "Save");
    await page.getByRole("heading", { level: 1, name: "Harbour", exact: true }).waitFor();
    await project.refresh();
    expect([project.status().stale, project.specification().system.title]).toEqual([[], "Harbour"]);
  });
});

describe.runIf(hasChromium())("the Coverage page", () => {
  const { open } = workbenchInBrowser();

  test("tells a partial trace from a full one", async () => {
    const { folder, project } = await reviewed();
    await project.decide([
      { kind: "trace", candidate: "REQ-001", control: "B", partial: true },
      { kind: "retire", candidate: "REQ-002", reason: "Gone." },
    ]);
    const { page } = await open(folder);
    await page.getByRole("link", { name: "Coverage" }).click();
    await page.getByLabel("Portal, A: 1 accepted,").waitFor();
    expect(await page.getByLabel("Portal, B: 1 accepted in part,").getAttribute("class")).toBe("warn");
    expect(await axeFindings(page)).toEqual([]);
  });
});
