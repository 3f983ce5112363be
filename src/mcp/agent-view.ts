import type { z } from "zod";
import { readConfig } from "../app/config/file.js";
import { requireNoSecrets } from "../app/description/secrets.js";
import type { Project } from "../app/project/project.js";
import { Quotations } from "../app/purge/quotations.js";
import { byId, groupBy } from "../domain/collections.js";
import { placeOf } from "../domain/description.js";
import type { Requirement, RetiredRequirement } from "../domain/specification.js";
import type { Element } from "../domain/system-model.js";
import { oneLine } from "../text/plain-text.js";
import type { elementSchema, questionSchema, requirementDetail, threatSchema } from "./schemas.js";

/** A project as agents may see it. Tools answer and search from this alone. */
export interface AgentView {
  requirements: z.output<typeof requirementDetail>[];
  retired: Pick<RetiredRequirement, "id" | "replacedBy">[];
  elements: z.output<typeof elementSchema>[];
  threats: z.output<typeof threatSchema>[];
  questions: z.output<typeof questionSchema>[];
}

type Redact = (text: string) => string;

/**
 * Models quote the description in rationales, threats and questions. What a requirement's own text says, and what the
 * elements are called, is what the agent is here for, and so is no quotation.
 */
function redactorFor(project: Project, requirements: Requirement[], elements: Element[]): Redact {
  const offered = [
    ...requirements.map(({ text }) => text),
    ...elements.flatMap(({ name, otherNames }) => [name, ...otherNames]),
  ];
  const quotations = new Quotations(project.everyPassageText(), offered);
  return (text) => quotations.redact(text).replace(/…(?:[^\p{L}\p{N}…]*…)+/gu, "[withheld]");
}

export async function agentViewOf(project: Project, { passages }: { passages?: boolean }): Promise<AgentView> {
  if (passages) requireNoSecrets(project.description(), await readConfig(project.folder));
  const { requirements, retired } = project.specification();
  const { elements, threats, questions } = project.system();
  const redact: Redact = passages ? String : redactorFor(project, requirements, elements);
  const optional = (text: string | null): string | null => text && redact(text);
  const namer = (parts: { id: string; name: string }[]) => {
    const known = byId(parts);
    return (ids: string[]) => ids.flatMap((id) => known.get(id) ?? []);
  };
  const elementsNamed = namer(elements.map(({ id, name }) => ({ id, name })));
  const threatsNamed = namer(threats.map(({ id, title }) => ({ id, name: redact(title) })));
  const links = groupBy(
    requirements.flatMap(({ id, elements, threats }) => [...elements, ...threats].map((part) => ({ part, id }))),
    ({ part }) => part,
  );
  const requirementsFor = (part: string): string[] => links.get(part)?.map(({ id }) => id) ?? [];
  // Text that has left the description may have been taken out for being secret.
  const current = new Set(project.description()?.passages.map(({ text }) => oneLine(text)));

  const detailOf = (requirement: Requirement): AgentView["requirements"][number] => {
    const { id, text, priority, blanks, controls, implementation, verificationStatus, issue } = requirement;
    const cited = requirement.passages.filter((passage) => current.has(oneLine(passage.text)));
    return {
      ...{ id, text, priority, blanks, controls, implementation, verificationStatus },
      title: optional(requirement.title),
      rationale: optional(requirement.rationale),
      verification: optional(requirement.verification),
      notes: requirement.notes.map(redact),
      stale: requirement.stale.length > 0,
      inheritedFrom: requirement.inheritedFrom,
      elements: elementsNamed(requirement.elements),
      threats: threatsNamed(requirement.threats),
      evidence: requirement.evidence
        .filter(({ current }) => current)
        .map(({ result, test, link }) => ({ result, test, link })),
      issue: issue ? { key: issue.key, status: issue.status } : null,
      ...(passages && { passages: cited.map((passage) => ({ place: placeOf(passage), text: passage.text })) }),
    };
  };
  return {
    requirements: requirements.map(detailOf),
    retired: retired.map(({ id, replacedBy }) => ({ id, replacedBy })),
    elements: elements.map(({ id, name, otherNames, kind, zone }) => ({
      id,
      name,
      otherNames,
      kind,
      zone,
      requirements: requirementsFor(id),
    })),
    threats: threats.map(({ id, title, attacker, entryPoint, consequence, severity, elements }) => ({
      ...{ id, title: redact(title), attacker: redact(attacker), entryPoint: redact(entryPoint) },
      ...{
        consequence: redact(consequence),
        severity,
        elements: elementsNamed(elements),
        requirements: requirementsFor(id),
      },
    })),
    questions: questions.flatMap(({ id, text, answer }) => (answer ? [] : { id, text: redact(text) })),
  };
}
