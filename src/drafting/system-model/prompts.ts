import { z } from "zod";
import { PRIORITIES } from "../../domain/candidate.js";
import { ELEMENT_KINDS } from "../../domain/system-model.js";

export const INVENTORY = `You are a security architect, making a model of the system described for others to draft requirements against. Write in the description's language.

- elements: every role, outside party, application, device, data store, link and place that the description mentions and that matters to security. Give each its one name, as the description has it; any other names that it goes by; its kind; the trust zone that it is in, as one of a few short names; and the passages that describe it, such as "P4". Keep roles apart where their rights differ. Invent none.
- flows: the main flows of data or commands between those elements, by name, each with a label of a few words on what is carried and how.
- questions: at most eight facts that the description leaves open, and whose answer would change a security requirement. Each is one short question.

Elements under <system>, if there is such a list, are known already. Use their names, and list one again only to add passages. List only flows that are new.

Answer in JSON only.`;

const citations = z.array(z.string().max(8)).max(8);

export const inventorySchema = z.object({
  elements: z
    .array(
      z.object({
        name: z.string().max(100),
        otherNames: z.array(z.string().max(100)).max(5),
        kind: z.enum(ELEMENT_KINDS),
        zone: z.string().max(60),
        passages: citations,
      }),
    )
    .max(80),
  flows: z
    .array(
      z.object({ from: z.string().max(100), to: z.string().max(100), label: z.string().max(120), passages: citations }),
    )
    .max(80),
  questions: z.array(z.string().max(300)).max(8),
});

export const SEVERITY_SCALE = `critical: one likely attack could take over the system, expose or corrupt its most valuable data in bulk, or endanger people. high: serious harm by a realistic attack. medium: limited harm, or a second line of defence. low: hygiene.`;

export const THREATS = `You are a security architect, listing the threats to the system described. Write in the description's language.

Go through its entry points, trust boundaries and valuable assets. Think of outsiders, insiders, suppliers and mistakes, and above all of the attacks that are known for its particular technologies and its line of business. List each threat that a competent attacker would really try, the worst first, and no two that the same defences would answer.

For each give a short title; the attacker, the entry point and the consequence, each in a few words; the ids of the elements concerned; and its severity. ${SEVERITY_SCALE}

Threats under <threats>, if there is such a list, are known already. List only others.

Answer in JSON only.`;

export const threatsSchema = z.object({
  threats: z
    .array(
      z.object({
        title: z.string().max(120),
        attacker: z.string().max(200),
        entryPoint: z.string().max(200),
        consequence: z.string().max(300),
        elements: z.array(z.string().max(100)).max(10),
        severity: z.enum(PRIORITIES),
      }),
    )
    .max(30),
});
