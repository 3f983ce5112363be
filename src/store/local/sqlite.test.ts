import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch.js";
import { storeContract } from "../../../test/support/store-contract.js";
import { Connection } from "./connection.js";
import { STORE_FILE } from "./file.js";
import { lockProject } from "./lock.js";
import { createStore, openStore } from "./open.js";
import { SqliteDatabase, sourceOf } from "./sqlite.js";

function newProject() {
  const folder = scratch();
  createStore(folder);
  return folder;
}

function changedBy(sql, folder = scratch()) {
  const connection = new Connection(join(folder, STORE_FILE));
  connection.exec(sql);
  connection.close();
  return folder;
}

describe("the store on SQLite", () =>
  storeContract(async () => {
    const file = join(newProject(), STORE_FILE);
    return () => new SqliteDatabase(sourceOf(file, new Connection(file)));
  }));

test.each([
  ["of a newer format", () => changedBy("PRAGMA user_version = 99", newProject()), /format 99.*Upgrade/],
  ["of another program", () => changedBy("CREATE TABLE theirs (x)"), /not a reqfuse project/],
  ["that is no database", () => scratch({ [STORE_FILE]: "Some notes. ".repeat(100) }), /damaged/],
  [
    "that is cut short",
    () => scratch({ [STORE_FILE]: readFileSync(join(newProject(), STORE_FILE)).subarray(0, 5000) }),
    /damaged/,
  ],
  ["that has lost a table", () => changedBy("DROP TABLE decisions", newProject()), /damaged/],
  ["of no bytes", () => scratch({ [STORE_FILE]: "" }), /is empty.*Restore/],
])("a file %s is refused, untouched", async (_, make, message) => {
  const folder = make();
  const before = readFileSync(join(folder, STORE_FILE));
  await expect(openStore(folder)).rejects.toThrow(message);
  expect(readFileSync(join(folder, STORE_FILE)).equals(before)).toBe(true);
});

test("a full disk is named, and what was stored before stays", async () => {
  const file = join(newProject(), STORE_FILE);
  const connection = new Connection(file);
  const database = new SqliteDatabase(sourceOf(file, connection));
  connection.exec("PRAGMA max_page_count = 1");
  const grow = database.transaction((session) =>
    session.query("UPDATE projects SET generation = $1", ["x".repeat(1e5)]),
  );
  await expect(grow).rejects.toThrow(/disk is full/);
  expect(await database.query("SELECT length(generation) AS size FROM projects")).toEqual([{ size: 36 }]);
});

test("a synchronous read sees another connection's write", async () => {
  const folder = newProject();
  const [reader, writer] = [await openStore(folder), await openStore(folder)];
  const { version } = reader;
  await writer.write(() => writer.setFact("answered", 3));
  expect(reader.version).not.toBe(version);
  expect(reader.fact("answered")).toBe(3);
});

test("one run at a time holds a project", () => {
  const folder = scratch();
  const unlock = lockProject(folder);
  expect(() => lockProject(folder)).toThrow(/Another run/);
  unlock();
  lockProject(folder)();
});
