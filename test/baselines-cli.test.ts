import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliJson } from "./support/cli.js";
import { specified } from "./support/specified.js";

test("from a baseline to a comparison and a failing check, on the command line", { timeout: 60_000 }, async () => {
  const { folder: cwd } = await specified();
  const reqfuse = (words: string, ...rest: string[]) => cli([...words.split(" "), ...rest], { cwd });
  await reqfuse("decide D#1 accept-risk --owner Operations --review-by 2999-01-01 --reason", "The link is private.");
  await reqfuse("baseline 1.0 --by ana");
  expect((await reqfuse("approve 1.0 --by bo --role Lead")).stdout).toContain("Approved by bo as Lead");
  const edit = await reqfuse(
    "decide REQ-001 edit --reason Wanted --text",
    "The portal shall log every sign-in promptly.",
  );
  expect(edit.stderr).toContain('"promptly" is vague');
  await reqfuse("decide REQ-003 reject --reason PRIVATE");
  await reqfuse("decide REQ-002 evidence --result passed --file rows.jsonl");

  expect((await reqfuse("diff 1.0")).stdout).toContain("sign-in{+ promptly+}.");
  await reqfuse("diff 1.0 --out changes.md");
  const document = readFileSync(join(cwd, "changes.md"), "utf8");
  expect([document.includes("Wanted"), document.includes("PRIVATE")]).toEqual([true, false]);
  expect(await cliJson(["baseline"], { cwd })).toMatchObject([{ name: "1.0", approvals: [{ name: "bo" }] }]);

  await reqfuse("export --baseline 1.0 --out 1.0.json");
  expect((await reqfuse("check 1.0.json")).stdout).toContain("passes");
  await reqfuse("export --out now.json");
  const { stdout } = await reqfuse("check now.json --baseline 1.0.json --verified all");
  expect(stdout).toMatch(/REQ-001 is not verified.*REQ-003 was retired since baseline 1.0/s);
  expect(stdout).not.toContain("REQ-002");
});
