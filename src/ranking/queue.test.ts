import { expect, test } from "vitest";
import { accept, reviewOf } from "../../test/support/review-state.js";
import { Inspector } from "./inspector.js";
import { rank } from "./queue.js";

test.each(["adaptive", "naive-bayes", "dawid-skene"] as const)(
  "a requirement added by hand moves no weight or score of %s",
  (method) => {
    const { state, decide } = reviewOf({
      "A#1": ["Log.", "Log.", "Log."],
      "A#2": ["Sign.", "Sign."],
      "A#3": ["Lock."],
    });
    state.runs = state.runs.map((run) => ({ ...run, model: run.id }));
    decide([accept("A#2"), { kind: "reject", candidate: "A#3" }]);
    const before = rank(state, new Inspector(state), { method }).fusion;
    decide({ kind: "add", control: "A", text: "Erase." });
    const { fusion, items } = rank(state, new Inspector(state), { method });
    expect([fusion.weights, fusion.scores.slice(0, 3)]).toEqual([before.weights, before.scores]);
    expect(items.find(({ text }) => text === "Erase.")?.support).toEqual({ yes: 0, cast: 3 });
  },
);
