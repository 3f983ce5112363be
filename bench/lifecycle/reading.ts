import { dirname } from "node:path";
import { describe, diagramOf, planImport, readCatalog, readDescription } from "reqfuse";
import { xlsx } from "../../test/support/office.js";
import { scratchFolder } from "../support/measure.js";
import { controlRows, csv, DOCUMENTS, markdown, oscal, type Section, saverIn, sections, threatModel } from "./files.js";
import { Prose, times } from "./prose.js";
import type { Scenario } from "./scenario.js";

/** The usual size is 10 sections or elements, and 50 controls or requirements. */
export const reading: Scenario = async (scale, time) => {
  const [prose, project] = [new Prose(), scratchFolder()];
  const save = saverIn(project);

  const parts = sections(prose, 10 * scale);
  for (const [extension, write] of Object.entries(DOCUMENTS)) {
    const path = save(`system.${extension}`, write(parts));
    await time(`Description, ${extension}`, () => readDescription([path]));
  }
  const [first = ""] = parts.map((part, index) => save(`design/${index}.md`, markdown([part])));
  await time("Description, a file for each section", () => readDescription([dirname(first)]));
  const unbroken = save("unbroken.txt", parts.flat().join(" "));
  await time("Description, one paragraph", () => readDescription([unbroken]));
  const leaky = save("leaky.md", markdown(parts.map((part, index): Section => [...part, `password: hunter${index}x`])));
  await time("Description, a secret in each section", () => describe({ project, system: [leaky] }));
  const model = save("model.otm", threatModel(prose, 10 * scale));
  await time("Description, threat model", () => describe({ project, system: [model] }));

  // A diagram holds at most 150 flows.
  const small = save("small.otm", threatModel(prose, Math.ceil(1.5 * scale)));
  const { drawn } = await describe({ project, system: [small] });
  await time("Diagram", () => diagramOf(drawn));

  const rows = controlRows(prose, 50 * scale, "C");
  for (const [extension, content] of Object.entries({ csv: csv(rows), xlsx: xlsx({ rows }), json: oscal(rows) })) {
    const path = save(`controls.${extension}`, content);
    await time(`Controls, ${extension}`, () => readCatalog(path));
  }

  const controls = save("few.csv", csv(controlRows(prose, 10 * scale, "C")));
  const chapters = times(
    10 * scale,
    (chapter): Section => [prose.title(), ...times(5, (index) => `SR-${5 * chapter + index}: ${prose.requirement()}`)],
  );
  for (const extension of ["md", "docx"] as const) {
    const path = save(`team.${extension}`, DOCUMENTS[extension](chapters));
    await time(`Team's requirements, ${extension}`, () => planImport([path], { project, controls }));
  }
};
