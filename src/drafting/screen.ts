import { z } from "zod";
import { type Control, renderControl } from "../domain/catalog.js";
import { type Model, roughTokens } from "../domain/question.js";
import { CONTROLS_PER_SCREENING } from "../domain/records.js";
import type { Briefing } from "./briefing.js";
import { withoutLabels } from "./citations.js";

export const UNSCREENED = "Not screened: the description does not fit the model";
const REPLY_TOKENS = 2500;

const schema = z.object({
  controls: z
    .array(z.object({ id: z.string().max(200), reason: z.string().max(300), applies: z.boolean() }))
    .max(CONTROLS_PER_SCREENING),
});

const INSTRUCTIONS = `You are a security requirements engineer, screening controls for the system described.

For each control below, give its id, a one-sentence reason, and whether it applies. A control does not apply only if the system plainly has nothing that it could protect. That the description does not mention a safeguard is no reason: the safeguard may be what is missing. When in doubt, it applies.

Answer in JSON only.`;

interface Finding {
  control: Control;
  applies: boolean;
  reason: string;
}

/** One cheap call that says which of a few controls can be set aside. A control that the reply omits stays in. */
export function screen(
  controls: Control[],
  { model, briefing }: { model: Model; briefing: Briefing },
): Promise<Finding[]> {
  const prompt = `${INSTRUCTIONS}\n\n${controls.map(renderControl).join("\n")}`;
  const all = { id: "", text: controls.map(({ text }) => text).join("\n") };
  return briefing.fit({ model, control: all, reserve: roughTokens(prompt) + REPLY_TOKENS }, async (brief) => {
    // An excerpt cannot show that the system lacks something.
    const findings = brief.excerpted
      ? []
      : (await model.ask({ purpose: "screen", prefix: brief.prefix, prompt, schema, maxOutputTokens: REPLY_TOKENS }))
          .controls;
    const fallback = brief.excerpted ? UNSCREENED : "Not in the model's reply";
    return controls.map((control) => {
      const found = findings.find(({ id, reason }) => id === control.id && reason.trim());
      return { control, applies: found?.applies ?? true, reason: withoutLabels(found?.reason ?? fallback) };
    });
  });
}
