import { run } from "../../src/index.js";
import { plausibleAnswer } from "./mock-answer.js";
import { draftable, opened } from "./projects.js";

export const DRAWING = `<mxfile><diagram name="Page"><mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>
<mxCell id="a" value="Gate" vertex="1" parent="1"/><mxCell id="b" value="Ledger" vertex="1" parent="1"/>
<mxCell id="c" value="Entries" edge="1" source="a" target="b" parent="1"/></root></mxGraphModel></diagram></mxfile>`;

const element = (name: string, kind: string, zone: string) => ({ name, otherNames: [], kind, zone, passages: ["P1"] });
const threat = (title: string, severity: string) => ({
  title,
  attacker: "A smuggler",
  entryPoint: "The sign-in page",
  consequence: "Cargo goes astray",
  elements: ["Portal"],
  severity,
});

/** A project after a default run. Change `model` to have the mock say something else; `requirement` changes its first draft. */
export async function modelled(given = {}) {
  const model = {
    elements: [
      element("Portal", "application", "Office"),
      element("Records database", "data store", "Office"),
      element("Agent", "role", "Internet"),
    ],
    flows: [
      { from: "Portal", to: "Records database", label: "Manifests", passages: ["P1"] },
      { from: "Agent", to: "Portal", label: "Bookings", passages: [] },
    ],
    questions: ["How long are records kept?"],
    threats: [threat("Altered manifest", "high"), threat("Stolen password", "critical")],
    requirement: undefined as object | undefined,
    ...given,
  };
  const {
    project: folder,
    options,
    mock,
  } = await draftable({
    handler(request) {
      const asked = request.schema?.properties ?? {};
      const { elements, flows, questions, threats, requirement } = model;
      if (asked.flows) return { answer: { elements, flows, questions } };
      if (asked.threats) return { answer: { threats } };
      if (!asked.more || !requirement) return undefined;
      const answer = plausibleAnswer(request);
      return { answer: { ...answer, requirements: [{ ...answer.requirements[0], ...requirement }] } };
    },
  });
  await run({ ...options, chain: undefined });
  return { folder, options, mock, model, project: await opened(folder) };
}
