import { expect, test } from "vitest";
import { addProject, teamServer, upload } from "./support/team.js";

test("an upload past the quota is refused and leaves nothing, and an owner can make room", async () => {
  const { admin } = await teamServer({ quota: 1 });
  const key = await addProject(admin);
  const uploads = `/projects/${key}/uploads`;
  const large = "x".repeat(600_000);
  const first = await upload(admin, key, "first.md", large);
  const [refusal] = await Promise.all([
    admin.call(`POST ${uploads}?name=second.md`, large),
    upload(admin, key, "small.md", "Small"),
  ]);
  expect(await refusal.json()).toMatchObject({ code: "limit", message: expect.stringContaining("1 MB") });

  const paths = async () => (await admin.ask(`GET ${uploads}`)).uploads.map(({ path }) => path);
  expect(await paths()).toEqual(["inputs/drafts.jsonl", first, "inputs/small.md"]);
  expect(await admin.status(`DELETE ${uploads}?path=reqfuse.yaml`)).toBe(404);
  await admin.ask(`DELETE ${uploads}?path=${first}`);
  await upload(admin, key, "second.md", large);
  expect(await paths()).toEqual(["inputs/drafts.jsonl", "inputs/second.md", "inputs/small.md"]);
});

test("a name that a file system could not keep is refused as such", async () => {
  const { admin } = await teamServer();
  const key = await addProject(admin);
  await upload(admin, key, "drafts.jsonl", "Its second version goes to a folder named 2");
  for (const name of ["2", "3", `${"é".repeat(150)}.md`]) {
    const refusal = await admin.call(`POST /projects/${key}/uploads?name=${name}`, "Text");
    expect((await refusal.json()).message).toContain("is not an allowed file name");
  }
});
