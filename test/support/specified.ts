import { importRows, opened } from "./projects.js";
import { scratch } from "./scratch.js";

export const TEXTS = [
  "The portal shall log every sign-in.",
  "The backup service shall keep each copy for [[retention]].",
  "The portal shall disable an account after 90 idle days.",
  "The gateway shall refuse unsigned manifests.",
];

/** A project with one candidate for each of the controls A to D. All but D#1 are accepted, as REQ-001 to REQ-003. */
export async function specified() {
  const folder = scratch();
  await importRows(
    folder,
    TEXTS.map((text, index) => ({ id: `s${index}`, run: "r", control: "ABCD"[index], text })),
  );
  const project = await opened(folder);
  const decide = (request: object | object[], by = "ana") => project.decide(request as never, { by });
  await decide([
    { kind: "parameter", name: "retention", value: "30 days" },
    ...["A#1", "B#1", "C#1"].map((candidate) => ({ kind: "accept", candidate })),
  ]);
  const requirement = (id: string) => project.specification().requirements.find((each) => each.id === id);
  return { folder, project, decide, requirement };
}
