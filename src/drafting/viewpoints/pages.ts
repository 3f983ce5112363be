import { type Model, type Question, retryIfCutOff } from "../../domain/question.js";
import { plural } from "../../domain/wording.js";
import { joined } from "../../text/plain-text.js";
import { textKey } from "../../text/same-text.js";
import type { Room } from "../room.js";
import { renderList } from "./material.js";
import { type Applicability, type DraftedRequirement, pageRule, pageSchema } from "./prompts.js";
import { FEWEST_PER_PAGE, requirementsPerPage } from "./workload.js";

/** Where a model that always has more to say is stopped. */
const MOST_PER_TASK = 160;

interface Task extends Pick<Question<unknown>, "run" | "prefix" | "temperature"> {
  instructions: string;
  data: string;
  /** How many controls it is to say apply or not. */
  judged: number;
  room: Room;
}

export interface Pages {
  applicability: Applicability[];
  requirements: DraftedRequirement[];
  notes: string[];
}

/** Asks for as many requirements as fit one reply, and again while the model has more. */
export async function askInPages(
  model: Model,
  { instructions, data, judged, room, ...question }: Task,
): Promise<Pages> {
  const pages: Pages = { applicability: [], requirements: [], notes: [] };
  const written = new Map<string, string>();
  let most = requirementsPerPage(room.reply);
  for (;;) {
    const earlier = renderList("written", [...written.values()], room.list, data);
    const page = await model
      .ask({
        ...question,
        purpose: "draft",
        prompt: joined([instructions, pageRule(most), data, earlier], "\n\n"),
        schema: pageSchema(most, written.size === 0 ? judged : 0),
        maxOutputTokens: room.reply,
      })
      .catch((error) => {
        retryIfCutOff(error, { canAskLess: most > FEWEST_PER_PAGE });
        most = Math.max(FEWEST_PER_PAGE, Math.floor(most / 2));
      });
    if (!page) continue;

    const before = written.size;
    pages.applicability.push(...(page.controls ?? []));
    for (const requirement of page.requirements) {
      const key = textKey(requirement.text);
      if (!key || written.has(key)) continue;
      written.set(key, requirement.text);
      pages.requirements.push(requirement);
    }
    if (page.requirements.length > 1.5 * most) {
      pages.notes.push(
        `One reply held ${plural(page.requirements.length, "statement")}, where ${most} were asked for. All are kept, but check them for repetition.`,
      );
    }
    if (!page.more || written.size === before) return pages;
    if (written.size >= MOST_PER_TASK) {
      pages.notes.push(`The model had more to say after ${written.size} statements, and was not asked again.`);
      return pages;
    }
  }
}
