import { join } from "node:path";
import { expect } from "vitest";
import { check, run } from "../../src/index.js";
import { plausibleAnswer } from "./mock-answer.js";
import { draftable, opened } from "./projects.js";

export const AGENT = "\n## Agent\n\nAn agent now installs plug-ins unattended.\n";
export const REWORDING = {
  text: "The kiosk shall log every change.",
  title: "Log",
  rationale: "Why.",
  verification: "Test.",
};

/** A reviewed project. `reading` changes the mock's reply to a change, and `entry` finds a text's number in its list. */
export async function reviewed(reading = () => ({})) {
  const refusal = { ofNewDrafts: false };
  const setting = await draftable({
    handler(request) {
      const { prompt, schema } = request;
      if (prompt.includes("<focus>\nThe agent")) {
        if (refusal.ofNewDrafts) return { status: 400 };
        const [draft] = plausibleAnswer(request).requirements;
        return {
          answer: { requirements: [{ ...draft, text: "The agent shall install only signed plug-ins." }], more: false },
        };
      }
      if (!schema.properties.findings) return undefined;
      const entry = (text) =>
        Number(
          prompt
            .split("\n")
            .find((line) => line.endsWith(text))
            .split(".")[0],
        );
      return { answer: { ...plausibleAnswer(request), ...reading(entry, items) } };
    },
  });
  const { project: folder, mock, options, write } = setting;
  await run({ ...options, chain: undefined });
  const project = await opened(folder);
  const items = project.queue();
  const [first, second] = ["A", "B"].map((control) => items.find((item) => item.control === control));
  await project.decide([first, second].map(({ id }) => ({ kind: "accept", candidate: id })));

  async function edit(text, more = {}) {
    write("system.md", text);
    const before = mock.requests.length;
    expect((await run({ project: folder, ...more })).problems).toEqual([]);
    await project.refresh();
    return mock.requests.slice(before);
  }
  async function problems() {
    await project.exportTo(join(folder, "out", "spec.json"), "json");
    return (await check(join(folder, "out", "spec.json"), { project: folder })).filter(
      ({ kind }) => kind !== "doubtful-wording",
    );
  }
  return { ...setting, folder, project, first, second, edit, problems, refusal };
}

export const finding = (entry, more) => ({
  entry,
  contradiction: null,
  action: "keep",
  reason: "Because.",
  rewording: null,
  ...more,
});
