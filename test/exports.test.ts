import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { EXPORT_FORMATS } from "../src/export/formats.js";
import { run } from "../src/index.js";
import { axeFindings, hasChromium } from "./support/browser.js";
import { cli } from "./support/cli.js";
import { relationships, zip } from "./support/documents.js";
import { draftable, opened } from "./support/projects.js";
import { click, see, workbenchInBrowser } from "./support/workbench-page.js";

const TEMPLATE = zip({
  "_rels/.rels": relationships({ officeDocument: "word/document.xml" }),
  "word/document.xml":
    '<w:document><w:body><w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr></w:body></w:document>',
  "word/_rels/document.xml.rels": relationships({ header: "header1.xml" }),
  "word/header1.xml": "<w:hdr>Harbour internal</w:hdr>",
});

const textIn = (bytes) =>
  Object.values(unzipSync(bytes))
    .map((part) => strFromU8(part))
    .join();

/** One of two controls is drafted, and two requirements are accepted, of which the first has an owner. */
async function reviewed() {
  const { project: folder, options, write } = await draftable();
  await run({ ...options, select: ["A"] });
  const project = await opened(folder);
  await project.decide([
    { kind: "add", control: "A", text: "The portal shall sign manifests." },
    { kind: "add", control: "A", text: "The ledger shall keep invoices." },
  ]);
  const [{ candidate }] = project.specification().requirements;
  await project.decide([
    { kind: "set", candidate, owner: "Clerks" },
    { kind: "note", candidate, text: "PRIVATE remark" },
    { kind: "reject", candidate: "A#1", reason: "PRIVATE reason" },
  ]);
  write("house.dotx", TEMPLATE);
  return { folder, project };
}

test("the scope counts the whole catalogue, and nothing private reaches an export", async () => {
  const { project } = await reviewed();
  expect(await project.export("md")).toContain(
    "1 of its 2 controls was considered: 1 covered. The other 1 was not. This document makes no claim about B.",
  );
  for (const format of Object.keys(EXPORT_FORMATS)) {
    const content = await project.export(format);
    expect(typeof content === "string" ? content : textIn(content), format).not.toContain("PRIVATE");
  }
});

function expectCutAndStyled(path) {
  const text = textIn(readFileSync(path));
  expect(text).toMatch(/shall sign manifests.*Harbour internal/s);
  expect(text).not.toMatch(/shall keep invoices|Appendix/);
}

test("the command takes every option, and refuses one that does not suit the format", async () => {
  const { folder: cwd } = await reviewed();
  await cli(["export", "--out", "a.docx", "--owner", "clerks", "--no-appendix", "--template", "house.dotx"], { cwd });
  expectCutAndStyled(join(cwd, "a.docx"));
  expect((await cli(["export", "--format", "votes", "--owner", "clerks"], { cwd })).stderr).toContain(
    "cannot be filtered by owner",
  );
  expect((await cli(["export", "--template", "house.dotx"], { cwd })).stderr).toContain("md takes no template");
  expect(
    (await cli(["export", "--out", "house.dotx", "--format", "docx", "--template", "house.dotx"], { cwd })).stderr,
  ).toContain("an input");
});

describe.runIf(hasChromium())("the Export page", () => {
  const { open } = workbenchInBrowser();

  test("takes every option", async () => {
    const { folder } = await reviewed();
    const { page } = await open(folder);
    await page.getByRole("link", { name: "Export" }).click();
    await see(page, "Word template");
    await page.getByLabel("Owner").selectOption("Clerks");
    await page.getByLabel("Include the appendix").uncheck();
    await page.getByLabel("Word template").setInputFiles(join(folder, "house.dotx"));
    expect(await page.getByRole("button", { name: "Download votes" }).isDisabled()).toBe(true);
    expect(await axeFindings(page)).toEqual([]);
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download docx")]);
    expectCutAndStyled(await download.path());
  });
});
