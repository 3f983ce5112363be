import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import type { Database } from "../../src/store/database.js";
import { projectStatements, Store } from "../../src/store/store.js";

/** Makes a database that has the store's tables, and returns the function that opens a connection to it. */
type Driver = () => Promise<() => Database>;

const alias = (id, target = "A#1", control = "A") => ({ id, control, target });
const decision = (number, fields = {}) =>
  ({
    number,
    key: randomUUID(),
    kind: "note",
    by: "Ann",
    actor: { kind: "person" },
    at: "",
    batch: "b",
    subjects: [],
    candidate: "A#1",
    ...fields,
  }) as never;
const reply = (key, text) =>
  ({ key, text, model: "m", inputTokens: 3, cachedTokens: 1, outputTokens: 2, cost: 0.5 }) as never;

/** What the store must do on any driver. */
export function storeContract(driver: Driver): void {
  async function setUp() {
    const connect = await driver();
    const databases = [connect(), connect(), connect()];
    for (const database of databases) onTestFinished(() => database.close());
    let turn = 0;
    const connection = () => databases[turn++ % databases.length] as Database;
    async function addProject() {
      const key = randomUUID();
      await connection().transaction(async (session) => {
        for (const sql of projectStatements(key)) await session.query(...sql);
      });
      return () => Store.open(connection(), key);
    }
    return { open: await addProject(), addProject, connection };
  }

  test("a replica that catches up, a fresh one and a plain map agree after any writes", async () => {
    const { addProject } = await setUp();
    const id = fc.constantFrom("a", '"a"', "c\t\n\0", "'$1", "\ud800");
    const change = fc.record({
      id,
      target: fc.option(fc.string({ unit: "binary" })),
      control: fc.constantFrom("A", "B"),
    });
    const write = fc.record({ writer: fc.nat(1), fails: fc.boolean(), changes: fc.array(change, { maxLength: 4 }) });
    const property = fc.asyncProperty(fc.array(write, { maxLength: 6 }), async (writes) => {
      const open = await addProject();
      const stores = [await open(), await open()];
      let expected = new Map();
      for (const { writer, fails, changes } of writes) {
        const [store, next] = [stores[writer] as Store, new Map(expected)];
        const work = () => {
          store.aliases.of("A");
          for (const { id, target, control } of changes) {
            if (target === null) next.delete(id);
            else next.set(id, alias(id, target, control));
            if (target === null) store.aliases.remove([alias(id)]);
            else store.aliases.put([next.get(id)]);
          }
          if (fails) throw new Error("Refused");
        };
        expected = await store.write(work).then(
          () => next,
          () => expected,
        );
      }
      const rows = [...expected.values()];
      for (const store of [...stores, await open()]) {
        await store.catchUp();
        expect(store.aliases.all()).toEqual(rows);
        expect(store.aliases.of("A")).toEqual(rows.filter(({ control }) => control === "A"));
      }
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test("writers take turns, and each sees the others' decisions", async () => {
    const { open } = await setUp();
    const stores = [await open(), await open(), await open()];
    const append = (store) => store.write(() => store.decisions.append(decision(store.decisions.since(0).length + 1)));
    await Promise.all([...stores, ...stores].map(append));
    expect((await open()).decisions.since(0).map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test("work that throws does not hinder the writes that share its commit", async () => {
    const { open } = await setUp();
    const store = await open();
    const writes = ["a", "refused", "b"].map((id) =>
      store.write(() => {
        store.aliases.put([alias(id)]);
        if (id === "refused") throw new Error("Refused");
      }),
    );
    expect((await Promise.allSettled(writes)).map(({ status }) => status)).toEqual([
      "fulfilled",
      "rejected",
      "fulfilled",
    ]);
    expect((await open()).aliases.all()).toEqual([alias("a"), alias("b")]);
  });

  test("a provisional change is stored by the next write, unless another has written first", async () => {
    const { open } = await setUp();
    const [first, second] = [await open(), await open()];
    first.aliases.put([alias("kept")]);
    second.aliases.put([alias("dropped")]);
    expect((await open()).aliases.all()).toEqual([]);
    await first.write(() => {});
    await second.write(() => {});
    for (const store of [second, await open()]) expect(store.aliases.all()).toEqual([alias("kept")]);
  });

  test("projects in one database see nothing of each other", async () => {
    const { open, addProject } = await setUp();
    const [store, openOther] = [await open(), await addProject()];
    await store.write(() => [store.aliases.put([alias("a")]), store.decisions.append(decision(1))]);
    await store.replies.record(reply("k", "text"));
    const other = await openOther();
    expect([other.aliases.all(), other.decisions.since(0), await other.replies.replies("k")]).toEqual([[], [], []]);
  });

  test("replies are kept in order, and added up", async () => {
    const { open } = await setUp();
    const [store, other] = [await open(), await open()];
    await Promise.all([store.replies.record(reply("k", "one")), store.replies.record(reply("j", "two"))]);
    await other.replies.record(reply("k", "three"));
    expect((await store.replies.replies("k")).map(({ text }) => text)).toEqual(["one", "three"]);
    expect((await open()).replies.spending()).toMatchObject({ replies: 3, inputTokens: 9, dollars: 1.5, unpriced: 0 });
  });

  test("a row that does not fit its schema is not stored", async () => {
    const { open } = await setUp();
    const store = await open();
    await expect(store.write(() => store.aliases.put([alias("a", null as never)]))).rejects.toThrow(
      /"a" of its aliases/,
    );
    for (const each of [store, await open()]) expect(each.aliases.all()).toEqual([]);
  });

  test.each([{ kind: "bless" }, { kind: "accept" }, { candidate: undefined }, { wording: "Text." }])(
    "a decision with %j is not stored",
    async (fields) => {
      const store = await (await setUp()).open();
      await expect(store.write(() => store.decisions.append(decision(1, fields)))).rejects.toThrow(/of its decisions/);
    },
  );

  test.each([
    ["UPDATE records SET body = replace(body, 'A#1', 'A#2')", /damaged: the row "a" of its aliases/],
    ["UPDATE decisions SET body = '{}'", /damaged: decision 1/],
    ["DELETE FROM decisions WHERE number = 1", /damaged: decision 1/],
  ])("the damage of %s is named", async (sql, message) => {
    const { open, connection } = await setUp();
    const store = await open();
    await store.write(() => [
      store.aliases.put([alias("a")]),
      ...[1, 2].map((number) => store.decisions.append(decision(number))),
    ]);
    await connection().transaction((session) => session.query(sql));
    await expect(open().then((damaged) => damaged.aliases.all())).rejects.toThrow(message);
  });
}
