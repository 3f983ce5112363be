import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { run } from "../src/index.js";
import { axeFindings, hasChromium, launchBrowser, openPage } from "./support/browser.js";
import { draftable } from "./support/projects.js";
import { startWorkbench } from "./support/workbench.js";

async function serving(project) {
  const server = await startWorkbench(project);
  onTestFinished(() => server.stop());
  return server;
}

test("a form that only repeats the saved settings is no consent to them", async () => {
  const { project, mock, write } = await draftable();
  const url = "https://127.0.0.1:1/list.csv";
  write("reqfuse.yaml", JSON.stringify({ system: "system.md", controls: url, models: [mock.spec()] }));
  const server = await serving(project);
  const preview = await (await server.call("catalog", { controls: url })).json();
  expect(JSON.stringify(preview)).toContain('"setting":"trust"');
  const form = { system: ["system.md"], controls: "controls.csv", models: [{ model: mock.spec(), runs: 1 }] };
  await server.ask("run", form);
  await expect.poll(async () => (await server.ask("queue")).run.phase, { timeout: 20_000 }).toBe("failed");
  expect(mock.requests).toEqual([]);
});

describe.runIf(hasChromium())("the Run page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function open(project) {
    const { page } = await openPage(browser, (await serving(project)).url);
    onTestFinished(() => page.context().close());
    return { page, button: (name) => page.getByRole("button", { name, exact: true }) };
  }

  test("asks for consent, warns of the budget, and shows an incomplete run, also after a restart", async () => {
    const { project, mock, write } = await draftable({ handler: () => ({ outputTokens: 1000 }) });
    write(
      "reqfuse.yaml",
      JSON.stringify({
        system: "system.md",
        controls: "controls.csv",
        chain: "compact",
        models: [mock.spec()],
        budget: 4.5,
      }),
    );
    const { page, button } = await open(project);
    expect(await page.getByLabel("Consent").textContent()).toContain(mock.url);
    expect([await button("Start drafting").isDisabled(), await axeFindings(page)]).toEqual([true, []]);
    await button("Allow these").click();

    await page.getByText("Price and context size").click();
    await page.getByLabel("million output tokens").fill("1000");
    await page.getByLabel("Context size, in tokens").fill("64000");
    await page.getByText("Timeout, merging").click();
    await page.getByLabel("Timeout for each attempt").fill("30");
    await page.getByText("above the budget of $4.5").waitFor();
    expect(mock.requests).toEqual([]);
    await button("Start drafting").click();
    await page.getByRole("heading", { name: "The run is incomplete" }).waitFor();
    expect(await page.getByLabel("Progress").textContent()).toMatch(/1\/8.*7 calls not done/);
    expect(readFileSync(join(project, "reqfuse.yaml"), "utf8")).toMatch(
      /(?=.*output\W+1000)(?=.*64000)(?=.*timeoutSeconds\W+30)/s,
    );

    const restarted = await open(project);
    await restarted.page.getByText("The last run is incomplete").waitFor();
    await restarted.button("Finish the run").waitFor();
  });

  test("says that a run failed, and lets its mistyped model be removed", async () => {
    const handler = ({ model }) => (model === "mokc" ? { status: 404, error: "No such model" } : undefined);
    const { project, mock, options } = await draftable({ handler });
    await run({ ...options, models: [mock.spec(), mock.spec("mokc")] });
    const { page, button } = await open(project);
    await button("Finish the run").click();
    await button("Start drafting").click();
    await page.getByRole("heading", { name: "The run failed" }).waitFor();
    expect(await page.getByLabel("Calls answered").getAttribute("value")).toBe("0");
    await button("Remove model 2").click();
    await button("Save the settings").click();
    await page.getByRole("heading", { name: "The run has finished" }).waitFor();
    expect(readFileSync(join(project, "reqfuse.yaml"), "utf8")).not.toContain("mokc");
  });
});
