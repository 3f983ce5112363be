import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { Connection } from "./database.js";
import { lockProject } from "./lock.js";
import { migrate } from "./migrations.js";
import { STORE_FILE, Store } from "./store.js";

function fileMadeBy(sql, folder = scratch()) {
  const database = new Database(join(folder, STORE_FILE));
  database.exec(sql);
  database.close();
  return folder;
}

function newProject() {
  const folder = scratch();
  Store.openOrCreate(folder).close();
  return folder;
}

test.each([
  [
    "of a newer format",
    () => fileMadeBy("PRAGMA user_version = 99; PRAGMA wal_checkpoint(TRUNCATE)", newProject()),
    /format 99.*Upgrade/,
  ],
  ["of another program", () => fileMadeBy("CREATE TABLE theirs (x)"), /not a reqfuse project/],
  ["that is no database", () => scratch({ [STORE_FILE]: "Some notes. ".repeat(100) }), /damaged/],
])("a file %s is refused, untouched", (_, make, message) => {
  const folder = make();
  const before = readFileSync(join(folder, STORE_FILE));
  expect(() => Store.open(folder)).toThrow(message);
  expect(readFileSync(join(folder, STORE_FILE)).equals(before)).toBe(true);
});

test("only later migrations run, and all of them or none", () => {
  const connection = new Connection(":memory:");
  const format = () => connection.value("SELECT user_version AS value FROM pragma_user_version");
  const start = format();
  const applied = Array(start).fill("would fail if it ran again");
  expect(() => migrate(connection, "file", [...applied, "CREATE TABLE extra (x)", "nonsense"])).toThrow();
  expect(format()).toBe(start);
  migrate(connection, "file", [...applied, "CREATE TABLE extra (x)"]);
  expect(format()).toBe(start + 1);
});

test("a full disk is named, and what was stored before stays", () => {
  const connection = new Connection(":memory:");
  const add = (name, size) =>
    connection.transaction("write", () => connection.run("INSERT INTO facts VALUES (?, ?)", [name, "x".repeat(size)]));
  add("small", 1);
  connection.exec("PRAGMA max_page_count = 1");
  expect(() => add("large", 100_000)).toThrow(/disk is full/);
  expect(connection.value("SELECT group_concat(name) AS value FROM facts")).toBe("small");
});

test("one run at a time holds a project", () => {
  const folder = scratch();
  const unlock = lockProject(folder);
  expect(() => lockProject(folder)).toThrow(/Another run/);
  unlock();
  lockProject(folder)();
});
