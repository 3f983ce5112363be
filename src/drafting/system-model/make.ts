import type { ZodType } from "zod";
import { unique } from "../../domain/collections.js";
import { type Model, retryIfCutOff } from "../../domain/question.js";
import type { SystemModel } from "../../domain/system-model.js";
import { formatList } from "../../domain/wording.js";
import { joined } from "../../text/plain-text.js";
import type { Brief, Briefing } from "../briefing.js";
import { citationsOf } from "../citations.js";
import { reserveFor, roomIn } from "../room.js";
import { renderList } from "../viewpoints/material.js";
import type { SystemModelBuilder } from "./builder.js";
import { INVENTORY, inventorySchema, THREATS, threatsSchema } from "./prompts.js";
import { renderSystem, renderThreatTitles } from "./render.js";

/** A system model of usual size, as a prompt shows it. */
const SYSTEM_MODEL_RESERVE = reserveFor(3000);

const KEEP_NAMES =
  "An earlier version of the description had these. List again, under the very same name, those that still hold.";
const SHORTER = "Your last reply was too long. Keep to the forty most important entries in all, and be brief.";

interface Task {
  briefing: Briefing;
  model: Model;
  /** The system model of an earlier description, whose names are to stay where they still hold. */
  earlier: SystemModel;
}

/**
 * Has a model add the description's elements, flows, open questions and threats to what the builder holds. A description
 * that does not fit is read part by part, each part beside what the earlier ones gave. Returns notes for the user.
 */
export function makeSystemModel(builder: SystemModelBuilder, { briefing, model, earlier }: Task): Promise<string[]> {
  const unknown: string[] = [];
  const idsOf = (names: string[]): string[] => {
    unknown.push(...names.filter((name) => !builder.element(name)));
    return names.flatMap((name) => builder.element(name)?.id ?? []);
  };

  async function ask<Answer>(brief: Brief, instructions: string, schema: ZodType<Answer>): Promise<Answer> {
    const room = roomIn(brief, model);
    const used =
      instructions === THREATS ? earlier.threats.map(({ title }) => title) : earlier.elements.map(({ name }) => name);
    const known = [
      used.length > 0 && `${KEEP_NAMES}\n${renderList("list", used, room.list, brief.prefix)}`,
      renderSystem(builder.model, room.system + room.controls, brief.prefix),
      instructions === THREATS && renderThreatTitles(builder.model, room.list, brief.prefix),
    ];
    const question = (...more: string[]) => ({
      purpose: "model" as const,
      prefix: brief.prefix,
      prompt: joined([instructions, ...known, ...more], "\n\n"),
      schema,
      maxOutputTokens: room.reply,
    });
    return model.ask(question()).catch((error) => {
      retryIfCutOff(error, { canAskLess: true });
      return model.ask(question(SHORTER));
    });
  }

  return briefing.inParts({ model, reserve: SYSTEM_MODEL_RESERVE }, async (briefs) => {
    for (const brief of briefs) {
      const { elements, flows, questions } = await ask(brief, INVENTORY, inventorySchema);
      for (const { name, otherNames, kind, zone, passages } of elements.filter((element) => element.name.trim())) {
        const cited = citationsOf(passages, brief).passages;
        builder.addElement({ name: name.trim(), otherNames, kind, zone: zone.trim(), passages: cited });
      }
      for (const { label, passages, ...ends } of flows) {
        const [from, to] = idsOf([ends.from, ends.to]);
        if (from && to) builder.addFlow({ from, to, label, passages: citationsOf(passages, brief).passages });
      }
      for (const question of questions) if (question.trim()) builder.addQuestion(question.trim());
    }
    for (const brief of briefs) {
      const { threats } = await ask(brief, THREATS, threatsSchema);
      for (const threat of threats.filter(({ title }) => title.trim()))
        builder.addThreat({ ...threat, elements: unique(idsOf(threat.elements)) });
    }
    return unknown.length === 0
      ? []
      : [
          `The system model's flows or threats named unknown elements, so those links were left out: ${formatList(unique(unknown))}.`,
        ];
  });
}
