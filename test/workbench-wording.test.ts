import { describe, expect, onTestFinished, test } from "vitest";
import { openStore } from "../src/store/local/open.js";
import { axeFindings, hasChromium } from "./support/browser.js";
import {
  ACCEPT,
  CONFIRM,
  click,
  DEFER,
  LOG,
  press,
  saved,
  see,
  showing,
  UNDO,
  workbenchInBrowser,
  write,
} from "./support/workbench-page.js";

describe.runIf(hasChromium())("wordings and parameters", () => {
  const { openQueue } = workbenchInBrowser();

  /** Confirms the open dialog once it lists so many changes. */
  const change = (page, count) => click(page.getByRole("dialog"), new RegExp(`^Change ${count} wording`));

  test("each kind of decision is made, and all are undone", async () => {
    const { page, project } = await openQueue();
    const before = project.queue();
    await press(page, "m");
    await write(page, "customs");
    await see(page, "4 drafts");
    await press(page, "l");
    await write(page, "customs");
    await page.locator(".wording", { hasText: "Customs" }).waitFor();
    await click(page, "Make lead");
    await page.locator(".wording", { hasText: LOG }).waitFor();
    await click(page.locator(".cards li", { hasText: "Customs" }), "Split off");
    await see(page, "Split A#5 off A#1");
    await press(page, "n");
    await write(page, "Ask the harbour master.");
    await press(page, "p", "h", "Tab");
    await write(page, "Platform team");
    await press(page, ACCEPT, DEFER, "X", "r");
    await write(page, "Not 4 us");
    await see(page, "Nothing is left to read");
    await saved(page);
    expect(project.history().at(-1)).toMatchObject({ kind: "reject", reason: "Not 4 us", by: "ana" });
    expect(project.candidate("A#1")).toMatchObject({
      status: "accepted",
      priority: "high",
      owner: "Platform team",
      notes: [{ text: "Ask the harbour master." }],
    });
    await press(page, ...Array(9).fill(UNDO));
    await see(page, /Undid decision 1 /);
    expect(project.queue()).toEqual(before);
  });

  test("versions name their authors, and only an explicit choice keeps what rested on the old wording", async () => {
    const { page, project } = await openQueue();
    await project.decide(
      [
        { kind: "accept", candidate: "A#1", title: "Logging" },
        { kind: "set", candidate: "A#1", implementation: "implemented" },
      ],
      { by: "bo" },
    );
    await click(page, "I have seen it");
    await page.locator("article h2", { hasText: "Logging" }).waitFor();
    await press(page, "e", "ControlOrMeta+a");
    await page.keyboard.insertText(`${LOG}, at once.`);
    await page.getByLabel("Title").fill("");
    await page.getByLabel("The meaning is the same").check();
    expect(await axeFindings(page)).toEqual([]);
    await press(page, CONFIRM);
    await see(page, "Version 2 by ana");
    expect(project.candidate("A#1")).toMatchObject({ implementation: "implemented", title: null });

    await press(page, "e", "ControlOrMeta+a");
    await write(page, "The portal need not log anything.");
    await see(page, "Version 3 by ana");
    expect(project.candidate("A#1").implementation).toBeNull();
    expect(await page.getByRole("region", { name: "Versions" }).getByRole("listitem").allTextContents()).toEqual([
      expect.stringMatching(/ana.*New meaning.*need not/),
      expect.stringMatching(/ana.*Same meaning.*at once/),
      expect.stringMatching(/bo.*cargo manifest/),
    ]);
  });

  test("a parameter lists its uses before they change, and can be split, joined and emptied", async () => {
    const { page, project } = await openQueue();
    const periods = () => ["A#2", "B#2"].map((id) => project.candidate(id).text.match(/for (.*?)( at|\.)/)[1]);
    await press(page, "j");
    await showing(page, "A#2");
    await press(page, "b");
    await page.keyboard.type("90 days");
    await expect.poll(() => page.locator("dialog ins").allTextContents()).toEqual(["90 days", "90 days"]);
    expect(await axeFindings(page)).toEqual([]);
    await change(page, 2);
    await expect.poll(periods).toEqual(["90 days", "90 days"]);

    await click(page, "Retention period: 90 days");
    await page.getByLabel(/^Value/).fill("a year");
    await page.getByRole("dialog").getByLabel(/^B#2/).uncheck();
    await change(page, 1);
    await expect.poll(periods).toEqual(["a year", "90 days"]);

    await click(page, "Retention period 2: a year");
    await page.getByLabel(/^Name/).fill("retention period");
    await change(page, 1);
    await expect.poll(periods).toEqual(["90 days", "90 days"]);

    await click(page, "Retention period: 90 days");
    await page.getByLabel(/^Value/).fill("");
    await change(page, 2);
    await expect.poll(periods).toEqual(["[[retention period]]", "[[retention period]]"]);
  });

  test("the editor shows a link, which outlives a change to the word before it", async () => {
    const { page, project } = await openQueue();
    await project.decide({ kind: "parameter", name: "retention period", value: "90 days" });
    await click(page, /^A#2.*90 days/);
    await see(page, "Retention period: 90 days");
    await press(page, "e");
    await see(page, "reads “90 days”");
    const wording = page.getByLabel("Wording", { exact: true });
    await wording.fill((await wording.inputValue()).replace("kept for", "kept during"));
    await press(page, CONFIRM);
    await expect.poll(() => project.candidate("A#2").status).toBe("accepted");
    await project.decide({ kind: "parameter", name: "retention period", value: "30 days" });
    expect(project.candidate("A#2").text).toContain("during 30 days");
  });

  test("a candidate shows its controls, its risk, its rationale and a value to take", async () => {
    const { folder, page, project } = await openQueue();
    const store = await openStore(folder);
    onTestFinished(() => store.close());
    await store.write(() =>
      store.proposals.put([
        {
          ...store.proposals.get("A#2"),
          otherControls: ["B"],
          reasoning: "A fire would take both copies.",
          severity: { level: "high", reason: "Manifests cannot be made again." },
          suggestions: [{ name: "retention period", value: "6 years", source: "the customs code" }],
        },
      ]),
    );
    await click(page, /^A#2 High risk/);
    for (const text of ["Also addresses B", "A fire would take", "Manifests cannot be made"]) await see(page, text);
    await click(page, "Fill in retention period");
    await click(page, "Use “6 years”");
    await change(page, 2);
    await expect.poll(() => project.candidate("B#2").text).toContain("6 years");

    await press(page, "w");
    await page.getByRole("dialog").getByLabel("Control").selectOption("None");
    await write(page, "Staff shall be vetted.");
    await see(page, "It matches none of the project's controls.");
  });

  test("a draft that says something else comes back as a candidate, unless it is ticked off", async () => {
    const { page, project } = await openQueue();
    const others = project.queue().filter(({ text }) => /Customs|Agents/.test(text));
    await project.decide(others.map(({ id }) => ({ kind: "merge", candidate: "A#1", other: id })));
    await click(page, "I have seen it");
    await see(page, "2 of which may say something else");
    expect(await axeFindings(page)).toEqual([]);
    await page.locator(".cards li", { hasText: "Customs" }).getByLabel("Adds nothing").check();
    await press(page, ACCEPT);
    await expect
      .poll(() => project.queue().flatMap(({ section, text }) => (section === "variant" ? text : [])))
      .toEqual(["Agents shall sign in with two factors."]);
  });
});
