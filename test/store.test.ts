import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { estimate, purge, run } from "../src/index.js";
import { Connection } from "../src/store/local/connection.js";
import { openStore } from "../src/store/local/open.js";
import { BIN, cli } from "./support/cli.js";
import { draftable, importRows, opened, SYSTEM } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

/** Of every file, and of the folder, whose time tells of a file that came and went. */
const snapshot = (folder) =>
  [".", ...readdirSync(folder)].map((name) => [name, statSync(join(folder, name), { bigint: true }).mtimeNs]);

function copyOf(source, names = readdirSync(source)) {
  const folder = scratch();
  for (const name of names) cpSync(join(source, name), join(folder, name));
  return folder;
}

async function readEverything(folder) {
  const project = await opened(folder);
  await estimate({ project: folder });
  await purge({ project: folder, dryRun: true });
  for (const format of ["json", "worksheet"] as const) await project.export(format);
  return { project, status: project.status(), queue: project.queue() };
}

/** A drafted project with one statement that is in no candidate, as after a kill. */
async function interrupted() {
  const setting = await draftable();
  await run(setting.options);
  const store = await openStore(setting.project);
  const [statement] = store.statements.all();
  await store.write(() =>
    store.statements.put([{ ...statement, id: "late", text: "Cranes shall be locked." } as never]),
  );
  store.close();
  return setting;
}

test("reading writes nothing, and a decision on what it took up in memory holds", async () => {
  const { project: folder, write } = await interrupted();
  write("system.md", SYSTEM.replace("every night", "every week"));
  write("reqfuse.yaml", `${readFileSync(join(folder, "reqfuse.yaml"))}method: uniform\n`);
  const before = snapshot(folder);
  const { project, queue } = await readEverything(folder);
  expect(snapshot(folder)).toEqual(before);

  const { id } = queue.find(({ text }) => text.startsWith("Cranes"));
  await project.decide({ kind: "accept", candidate: id });
  const alone = await opened(copyOf(folder, ["reqfuse.db"]));
  expect(alone.candidate(id)).toMatchObject({ status: "accepted", text: "Cranes shall be locked." });
  expect(JSON.stringify(alone.description())).toContain("every week");
});

test("two copies give one label, but not one key, to different candidates", async () => {
  const { project, options } = await draftable();
  await run(options);
  const candidates = [];
  for (const text of ["Cranes shall be locked.", "Quays shall be lit."]) {
    const copy = copyOf(project);
    await importRows(copy, [{ run: "later", control: "A", text }]);
    const store = await openStore(copy);
    candidates.push(store.proposals.all().find((proposal) => proposal.text === text));
    store.close();
  }
  expect(candidates[0].id).toBe(candidates[1].id);
  expect(candidates[0].key).not.toBe(candidates[1].key);
});

test("a run that is stopped before any reply keeps its settings", async () => {
  const stopping = new AbortController();
  const { project, options } = await draftable({ handler: () => void stopping.abort() ?? "hang" });
  await expect(run({ ...options, signal: stopping.signal })).rejects.toThrow();
  expect(readFileSync(join(project, "reqfuse.yaml"), "utf8")).toContain("system.md");
});

describe.runIf(process.platform !== "win32")("on disk", () => {
  test("a new store is its owner's alone, and is ignored by git", async () => {
    const { project, options, write } = await draftable();
    write(".gitignore", "dist");
    await run(options);
    expect(statSync(join(project, "reqfuse.db")).mode & 0o777).toBe(0o600);
    expect(readFileSync(join(project, ".gitignore"), "utf8")).toBe("dist\nreqfuse.db*\nreqfuse.lock\n");
  });

  test.each([1, 2])("a read-only project of format %i is read, and refuses a decision", async (format) => {
    const folder = format === 1 ? copyOf("test/formats/1") : (await interrupted()).project;
    for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o444);
    chmodSync(folder, 0o555);
    onTestFinished(() => chmodSync(folder, 0o700));
    // Permissions do not bind root.
    const uid = process.getuid?.() === 0 ? 65534 : undefined;
    const asUser = (...words) => spawnSync(process.execPath, [BIN, ...words], { cwd: folder, uid, encoding: "utf8" });
    expect(asUser("queue")).toMatchObject({ status: 0, stdout: expect.stringContaining("A#1") });
    expect(asUser("decide", "A#1", "note", "--text", "Seen")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("permissions"),
    });
  });

  test.runIf(existsSync("/dev/full"))("output to a full disk gets one line", () => {
    const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"] as const;
    const { status, stderr } = spawnSync(process.execPath, [BIN, "controls"], { stdio: [...stdio], encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*disk is full.*\n$/m)]);
  });
});

describe("a project of format 1", () => {
  const NOTE = { kind: "note", candidate: "A#1", text: "Seen." } as const;
  const formatOf = (file) => readFileSync(file).readUInt32BE(60);

  /** Changes it in a program that is then killed, which leaves the change in the log beside the file. */
  function changedAndKilled(sql) {
    const folder = copyOf("test/formats/1");
    const script = `new (require("libsql"))(process.argv[1]).exec(process.argv[2]); process.kill(process.pid, "SIGKILL")`;
    expect(() => execFileSync(process.execPath, ["-e", script, join(folder, "reqfuse.db"), sql])).toThrow();
    expect(statSync(join(folder, "reqfuse.db-wal")).size).toBeGreaterThan(0);
    return folder;
  }

  test("is read untouched with its log, and is upgraded by the first write, with a backup", async () => {
    const folder = changedAndKilled("UPDATE decisions SET body = json_set(body, '$.by', 'Logged') WHERE number = 1");
    const before = snapshot(folder);
    const [{ project, queue, status }, other] = [await readEverything(folder), await opened(folder)];
    const history = project.history();
    expect([snapshot(folder), history[0]?.by]).toEqual([before, "Logged"]);

    await project.decide(NOTE);
    expect(readdirSync(folder).filter((name) => name.includes(".db"))).toEqual(["reqfuse.db", "reqfuse.db.format-1"]);
    expect(["reqfuse.db", "reqfuse.db.format-1"].map((name) => formatOf(join(folder, name)))).toEqual([2, 1]);
    for (const upgraded of [other, await opened(copyOf(folder, ["reqfuse.db"]))]) {
      expect(upgraded.history().slice(0, -1)).toEqual(history);
      expect(upgraded.queue()).toEqual(queue);
      expect(upgraded.status().spending).toEqual(status.spending);
    }
  });

  test("makes no new call when it is finished, and keeps its replies", async () => {
    const folder = copyOf("test/formats/1");
    const store = await openStore(folder);
    const { passages } = store.descriptions.get(store.fact("plan")?.description ?? "") ?? { passages: [] };
    const replies = await store.replies.all();
    // The description as its last run read it.
    const current = (await opened(folder)).description()?.passages ?? [];
    let text = readFileSync(join(folder, "system.md"), "utf8");
    for (const [index, passage] of current.entries()) text = text.replace(passage.text, passages[index]?.text ?? "");
    writeFileSync(join(folder, "system.md"), text);
    expect((await estimate({ project: folder })).calls.pending).toBe(0);
    await store.write(() => {});
    expect([replies.length, await store.replies.all()]).toEqual([20, replies]);
    store.close();
  });

  test("takes the decisions of several programs that all set out to upgrade it", async () => {
    const cwd = copyOf("test/formats/1");
    const { revision } = await opened(cwd);
    const notes = ["one", "two", "three", "four"].map((text) =>
      cli(["decide", "A#1", "note", "--text", text], { cwd }),
    );
    expect((await Promise.all(notes)).map(({ stderr }) => stderr)).toEqual(["", "", "", ""]);
    expect((await opened(cwd)).revision).toBe(revision + 4);
    expect(formatOf(join(cwd, "reqfuse.db.format-1"))).toBe(1);
  });

  test("is refused, unchanged, if a row is damaged", async () => {
    const folder = changedAndKilled("UPDATE statements SET body = json_remove(body, '$.text') WHERE rowid = 1");
    const before = snapshot(folder);
    await expect(opened(folder)).rejects.toThrow(/damaged/);
    expect(snapshot(folder)).toEqual(before);
  });

  test("stays whole if its upgrade is refused because the earlier release has it open", async () => {
    const folder = copyOf("test/formats/1");
    const earlier = new Connection(join(folder, "reqfuse.db"));
    const decisions = () => earlier.query("SELECT body FROM decisions");
    const before = decisions();
    await expect((await opened(folder)).decide(NOTE)).rejects.toThrow(/another program/);
    expect(decisions()).toEqual(before);
  });
});

describe("a purge", () => {
  const SECRET = "The vault under quay seven opens with the phrase purple walrus.";

  async function withSecret() {
    const handler = ({ prompt }) => (prompt.includes('"B"') ? { text: `Since "${SECRET}"\n` } : undefined);
    const setting = await draftable({ handler });
    setting.write("vault.md", `# Vault\n\n${SECRET}\n`);
    const system = [join(setting.project, "vault.md"), ...setting.options.system];
    await run({ ...setting.options, system, runs: 1, merger: "text" });
    return setting;
  }

  test("erases a removed file's text from passages, replies, the backup and freed pages", async () => {
    const { project, write } = await withSecret();
    expect(await purge({ project })).toMatchObject({ passages: 0 });
    write("reqfuse.yaml", "system: system.md\n");
    write("reqfuse.db.format-1", SECRET);
    const foreseen = await purge({ project, dryRun: true });
    expect(foreseen).toMatchObject({
      files: ["vault.md"],
      passages: 1,
      replies: expect.toSatisfy((count) => count > 0),
    });
    expect(await purge({ project })).toEqual(foreseen);

    const holders = readdirSync(project).filter((name) => readFileSync(join(project, name)).includes("purple walrus"));
    expect(holders).toEqual(["vault.md"]);
    expect((await opened(project)).queue()).not.toEqual([]);
  });

  test("takes the deleted passages of a file that is named, and says which candidates still quote them", async () => {
    const { project, write } = await withSecret();
    await (await opened(project)).decide({ kind: "note", candidate: "A#1", text: SECRET });
    write("vault.md", "# Vault\n\nThere is a vault.\n");
    await expect(purge({ project, files: ["other.md"] })).rejects.toThrow(/never had/);
    const { passages, remains } = await purge({ project, files: ["vault.md"] });
    expect([passages, remains[0]]).toEqual([1, expect.stringContaining("A#1")]);
  });
});
