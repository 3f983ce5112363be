import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { axeFindings, hasChromium } from "./support/browser.js";
import {
  ACCEPT,
  CONFIRM,
  click,
  DEFER,
  DUPLICATE,
  onScreen,
  press,
  REJECT,
  saved,
  see,
  showing,
  workbenchInBrowser,
  write,
} from "./support/workbench-page.js";

describe.runIf(hasChromium())("keys and the pointer", () => {
  const { openQueue } = workbenchInBrowser();
  const decisions = (project) => project.history().map(({ kind, subjects }) => `${kind} ${subjects[0]}`);

  test("no text decides anything, wherever the focus is", async () => {
    const { page, project } = await openQueue();
    const everyStart = [..."abcdefghijklmnopqrstuvwxyzDSX1/?"].map((key) => `${key}\n 3a\n`);
    const random = fc.sample(fc.string({ unit: fc.constantFrom(..."aerdsjxm13 \n"), minLength: 6, maxLength: 12 }), 8);
    for (const text of ["already covered\n", ...everyStart, ...random]) {
      await page.keyboard.type(text);
      await press(page, "Escape", "Escape", "1");
    }
    await page.reload();
    await page.goto(`${page.url().split("#")[0]}#queue?candidate=A%231`);
    for (const text of ["already covered", "j u s t"]) {
      await page.getByRole("toolbar").getByRole("button", { name: "Accept" }).focus();
      await page.keyboard.type(text);
      await press(page, "Escape");
    }
    await press(page, "r");
    await page.getByRole("dialog").getByRole("button", { name: "Reject" }).focus();
    await page.keyboard.type("3rd party\n");
    expect(await page.getByLabel("Reason").inputValue()).toBe("3rd party");
    await press(page, "Escape");
    await saved(page);
    expect(project.history()).toEqual([]);
  });

  test("a reason is kept whole, whatever it begins with and however long the pauses", async () => {
    const { page, project } = await openQueue();
    await page.keyboard.type("r3rd party handles this\n");
    await see(page, /Nothing is saved until you press/);
    expect(await axeFindings(page)).toEqual([]);
    await press(page, CONFIRM);
    await page.keyboard.type("r2FA is");
    await page.waitForTimeout(700);
    await page.keyboard.type(" already covered");
    await press(page, "ArrowDown", CONFIRM);
    await saved(page);
    expect(project.history()).toMatchObject([
      { kind: "reject", candidate: "A#1", reason: "3rd party handles this" },
      { kind: "reject", candidate: "A#2", reason: "2FA is already covered", alreadyCovered: true },
    ]);
    expect(project.history()[0].hallucination).toBeUndefined();
  });

  test("words that were typed outside any field can become a note, and a command is found by its name", async () => {
    const { page, project } = await openQueue();
    await page.keyboard.type("ask the vendor");
    await page.getByRole("option", { name: "Add this as a note" }).click();
    await press(page, "a", CONFIRM);
    await saved(page);
    expect(project.history()).toMatchObject([{ kind: "note", text: "ask the vendor" }, { kind: "accept" }]);
  });

  test("one key settles each candidate, and a held key or a double click only one", async () => {
    const { page, project } = await openQueue();
    await page.getByRole("toolbar").getByRole("button", { name: "Accept" }).dblclick();
    await press(page, "Space");
    await page.keyboard.down("Shift");
    for (const _ of [1, 2, 3]) await page.keyboard.down("ArrowLeft");
    await page.keyboard.up("ArrowLeft");
    await page.keyboard.up("Shift");
    const third = await onScreen(page);
    await press(page, DEFER);
    await page.getByRole("button", { name: /^B#\d.*must log/ }).click();
    const twin = await onScreen(page);
    await page.locator(".side-by-side mark").first().waitFor();
    expect(await page.locator(".side-by-side mark").allTextContents()).toEqual(["must", "shall"]);
    await press(page, DUPLICATE);
    await saved(page);
    expect(decisions(project)).toEqual(["accept A#1", "reject A#2", `defer ${third}`, `duplicate-of ${twin}`]);
  });

  test("the pickers can be reached and left with the pointer", async () => {
    const { page, project } = await openQueue();
    await press(page, ACCEPT);
    await page.getByRole("button", { name: /^B#\d.*must log/ }).click();
    for (const name of ["Duplicate of another", "Merge"]) {
      await click(page, name);
      expect(await axeFindings(page)).toEqual([]);
      await click(page.getByRole("dialog"), "Cancel");
      expect(await page.getByRole("dialog").count()).toBe(0);
    }
    expect(decisions(project)).toEqual(["accept A#1"]);
  });

  test("a picker takes the candidate whose id is typed, of all that begin so", async () => {
    const words = "apples bridges candles daggers engines forests gardens hammers islands jackets kettles".split(" ");
    const drafts = [...words, "lanterns"].map((word) => ({ id: word, run: "r", control: "A", text: `${word}.` }));
    const { page, project } = await openQueue([...drafts, { id: "b", run: "r", control: "B", text: "Mirrors." }]);
    await project.decide({ kind: "edit", candidate: "A#11", text: "Mirrors and smoke." });
    await page.getByRole("searchbox").first().fill("mirrors");
    await see(page, "Mirrors and smoke.");
    await click(page, /^B#1/);
    await press(page, "D");
    await write(page, "a#1");
    await expect.poll(() => project.candidate("B#1").related).toBe("A#1");
  });

  describe("a bulk action", () => {
    const rejected = (project) =>
      project
        .queue({ status: ["rejected"] })
        .map(({ id }) => id)
        .sort();
    const listed = async (page) => (await page.locator(".actions .wording-list .id").allTextContents()).sort();

    test("leaves a marked candidate that was accepted through the editor", async () => {
      const { page, project } = await openQueue();
      await press(page, "X", "e");
      await write(page, " Always.");
      await expect.poll(() => listed(page)).toHaveLength(5);
      const ids = await listed(page);
      await press(page, REJECT);
      await saved(page);
      expect(rejected(project)).toEqual(ids);
      expect(project.candidate("A#1").status).toBe("accepted");
    });

    test("leaves those that the depth has folded away", async () => {
      const { page, project } = await openQueue();
      await page.getByLabel("Depth").selectOption("items");
      await press(page, "X");
      await page.getByRole("spinbutton").fill("2");
      await press(page, "Escape");
      expect(await listed(page)).toEqual(["A#1", "A#2"]);
      await press(page, REJECT);
      await saved(page);
      expect(rejected(project)).toEqual(["A#1", "A#2"]);
    });

    test("leaves those that a search hides, and a candidate's own buttons act on it alone", async () => {
      const { page, project } = await openQueue();
      await press(page, "x", "x");
      const shown = await onScreen(page);
      await click(page, "Note");
      await write(page, "Ask the vendor.");
      await page.getByRole("searchbox").first().fill("safe");
      await press(page, "Enter");
      await showing(page, "B#2");
      await press(page, ACCEPT);
      await expect.poll(() => decisions(project)).toEqual([`note ${shown}`, "accept B#2"]);
    });
  });
});
