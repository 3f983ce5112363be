import { join } from "node:path";
import { expect } from "vitest";
import { run } from "../../src/index.js";
import { controlsIn } from "./mock-answer.js";
import { draftable, opened } from "./projects.js";

export const asksFor = (field) => (request) => field in request.schema.properties;

/** A project with REQ-001 under A and REQ-002 under B, drafted from viewpoints. */
export async function reviewed(handler = () => undefined) {
  const setting = await draftable({ handler });
  const { project: folder, mock, options } = setting;
  await run({ ...options, chain: undefined });
  const project = await opened(folder);
  const items = ["A", "B"].map((control) => project.queue().find((item) => item.control === control));
  await project.decide(items.map(({ id }) => ({ kind: "accept", candidate: id })));

  /** The calls that one more run makes. */
  async function runAgain(more = {}) {
    const before = mock.requests.length;
    expect((await run({ project: folder, ...more })).problems).toEqual([]);
    await project.refresh();
    return mock.requests.slice(before);
  }
  const control = (id) => project.status().controls.find((each) => each.id === id);
  return { ...setting, folder, project, runAgain, control };
}

const link = (requirement, extent) => ({ requirement, extent, reason: `It is ${extent}.` });
const LINKS = { X: [link(1, "full")], Y: [link(1, "partial"), link(2, "partial")], Z: [] };

/** As `reviewed`, and then given a second catalogue: X is met in full, Y in two parts, and Z not at all. */
export async function withSecondCatalogue(handler = () => undefined) {
  const setting = await reviewed((request) => {
    if (!asksFor("mappings")(request)) return undefined;
    const mappings = controlsIn(request.prompt).map((control) => ({ control, links: LINKS[control] }));
    return handler(request) ?? { answer: { mappings } };
  });
  setting.write("second.csv", "id,text\nX,Limit who gets in.\nY,Watch all access.\nZ,Train the staff.\n");
  return { ...setting, second: { controls: join(setting.folder, "second.csv") } };
}

export const LOCK = "The portal shall lock a clerk out after [[lockout threshold]].";

/** As `reviewed`, with a third requirement that has a value, a rejection, and the baseline v1. */
export async function withBaseline() {
  const setting = await reviewed();
  const { project } = setting;
  const [unread] = project.queue({ status: ["open"] });
  await project.decide([
    { kind: "add", control: "B", text: LOCK },
    { kind: "parameter", name: "lockout threshold", value: "5 attempts" },
    { kind: "reject", candidate: unread.id, reason: "We never print records." },
    { kind: "inherit", candidate: "REQ-001", from: "Port cloud" },
  ]);
  await project.baseline("v1");
  return setting;
}
