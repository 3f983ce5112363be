import { expect, test } from "vitest";
import { parseYaml } from "./yaml.js";
import { withKeys } from "./yaml-edit.js";

test.each(["\n", "\r\n"])("only the keys that change are rewritten, with %j between lines", (end) => {
  const before = "# Ours\nsystem: [a.md] # main\nmodels:\n- one\n  # old\n\n- two\n\n# Cap\nbudget: 5\nscreen: true";
  const after = "# Ours\nsystem: [a.md] # main\nmodels:\n  - $&\n\n# Cap\nbudget: 5\nchain: staged\n";
  const changes = { models: ["$&"], screen: undefined, chain: "staged" };
  expect(withKeys(before.replaceAll("\n", end), changes, {})).toBe(after.replaceAll("\n", end));
});

test.each(["", "# Nothing yet\n", "---\nbudget: 5\n", '{"budget": 5}', "  budget: 5\n", "budget: 5\n...\n"])(
  "%j takes a change",
  (text) => {
    const whole = { budget: 7, select: ["5.10"] };
    expect(parseYaml(withKeys(text, whole, whole), "")).toEqual({ budget: "7", select: ["5.10"] });
  },
);

test("a file of comments keeps them", () => {
  expect(withKeys("# Nothing yet\n", { budget: 5 }, { budget: 5 })).toBe("# Nothing yet\nbudget: 5\n");
});
