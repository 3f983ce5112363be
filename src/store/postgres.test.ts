import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { hasPostgres, startPostgres } from "../../test/support/postgres.js";
import { storeContract } from "../../test/support/store-contract.js";
import { PostgresDatabase } from "./postgres.js";
import { TABLES } from "./tables.js";

describe.runIf(hasPostgres())("the store on PostgreSQL", () => {
  let cluster: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    cluster = await startPostgres();
    return cluster.stop;
  });

  function connect(url) {
    const database = new PostgresDatabase(url);
    onTestFinished(() => database.close());
    return database;
  }

  storeContract(async () => {
    const url = await cluster.createDatabase();
    const database = connect(url);
    for (const sql of TABLES) await database.query(sql);
    return () => new PostgresDatabase(url);
  });

  test("a lock has one holder, until it is released or its holder goes", async () => {
    const url = await cluster.createDatabase();
    const [first, second] = [connect(url), connect(url)];
    const lock = await first.tryLock("a");
    expect([await first.tryLock("a"), await second.tryLock("a")]).toEqual([undefined, undefined]);
    expect(await second.tryLock("b")).toBeDefined();
    await lock?.release();
    expect(await first.tryLock("a")).toBeDefined();
    await first.close();
    await expect.poll(() => second.tryLock("a")).toBeDefined();
  });

  test("after a restart, a lock is known to be lost, and queries and messages work again", async () => {
    const url = await cluster.createDatabase();
    const [first, second] = [connect(url), connect(url)];
    const heard: string[] = [];
    await first.listen((message) => heard.push(message));
    const lock = await first.tryLock("a");
    await cluster.restart();
    await expect.poll(() => lock?.lost.aborted).toBe(true);
    await expect.poll(() => second.notify("hello").then(() => heard)).toContain("hello");
  });

  test("a refusal does not repeat the password", async () => {
    const url = (await cluster.createDatabase()).replace("reqfuse@", "nobody:hunter2@");
    const error = await connect(url)
      .query("SELECT 1")
      .catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "failed", message: expect.stringContaining("nobody") });
    expect(error.message).not.toContain("hunter2");
  });
});
