import { expect, onTestFinished, test, vi } from "vitest";
import { RightOfWay } from "./right-of-way.js";

test("patient work goes one at a time between urgent work, and does not wait for ever", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const way = new RightOfWay();
  const ends = new Map<string, () => void>();
  const work = (name) => () => new Promise<void>((resolve) => ends.set(name, resolve));
  async function startedAfter(ended, milliseconds = 0) {
    ends.get(ended)?.();
    await vi.advanceTimersByTimeAsync(milliseconds);
    return [...ends.keys()].join("");
  }
  void way.urgent(work("A"));
  for (const name of "xy") void way.patient(work(name));
  void way.urgent(work("B"));
  expect([await startedAfter("A"), await startedAfter("B")]).toEqual(["AB", "ABx"]);
  expect(await startedAfter("", 500)).toBe("ABxy");
});
