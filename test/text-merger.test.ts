import { describe, expect, it } from "vitest";
import { readCorpus, scoreQueue } from "../bench/merging/corpus.js";
import { mergeAll, ordered } from "../bench/merging/queue.js";
import { hasShared } from "./support/shared.js";

describe.runIf(hasShared())("the text merger on judged statements", () => {
  it.each([
    ["ai4i4", { area: 0.5, mergeF: 0.55, buried: 15 }],
    ["atomic", { area: 0.47, mergeF: 0.74, buried: 12 }],
  ])("groups %s much as its judges did", (corpus, bounds) => {
    const statements = readCorpus(corpus);
    const score = scoreQueue(ordered(mergeAll(statements)), statements);
    expect(score.dropped).toBe(0);
    expect(score.area).toBeGreaterThanOrEqual(bounds.area);
    expect(score.mergeF).toBeGreaterThanOrEqual(bounds.mergeF);
    expect(score.buried).toBeLessThanOrEqual(bounds.buried);
  });
});
