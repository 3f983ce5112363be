import { PRIORITIES } from "../../src/domain/candidate.js";
import { controlsIn } from "../../test/support/mock-answer.js";
import { type MockRequest, startMockModel } from "../../test/support/mock-model.js";
import { type Prose, times } from "./prose.js";

/** A mock model that drafts seven requirements for a control, with links, and maps each new control to two. */
export function startDrafter(prose: Prose, scale: number) {
  const links = (letter: string, count: number) => times(count, () => `${letter}${1 + prose.below(10 * scale)}`);
  const requirement = (control: string) => ({
    text: prose.requirement().replace(/\.$/, prose.below(4) ? "." : ` within [[limit ${prose.below(5 * scale)}]].`),
    title: prose.title(),
    rationale: prose.sentence(),
    verification: prose.sentence(),
    controls: [control],
    elements: links("E", 2),
    threats: links("T", 1),
    passages: links("P", 2),
    severity: prose.pick(PRIORITIES),
    severityReason: prose.words(4),
    blanks: [],
  });
  function handler({ prompt, schema }: MockRequest) {
    const [asked, controls] = [schema?.properties ?? {}, controlsIn(prompt)];
    const mapped = () => times(2, () => ({ requirement: 1 + prose.below(50), reason: prose.words(6), extent: "full" }));
    if (asked.mappings) return { answer: { mappings: controls.map((control) => ({ control, links: mapped() })) } };
    if (!asked.more) return undefined;
    const requirements = controls.flatMap((control) => times(7, () => requirement(control)));
    return { answer: { controls: [], requirements, more: false } };
  }
  return startMockModel({ handler, keepRequests: false });
}
