import { formatList } from "../../src/domain/wording.js";
import type { Failure } from "../connection/api.js";
import { HOSTED_PROJECT } from "../connection/team.js";

/** How to change each setting in the workbench, by the name that an error gives it in `fields.setting`. */
const ADVICE: Record<string, string> = {
  system: "Choose the description on the Run page.",
  allowSecrets: "If it is not a secret, choose “Not a secret” on the Run page.",
  controls: "Choose the controls on the Run page.",
  select: "Change which controls are chosen.",
  catalog: "Choose the catalogue that the profile picks from.",
  sheet: "Choose the sheet in the preview.",
  columns: "Choose the columns in the preview.",
  models: "Change the models on the Run page.",
  price: HOSTED_PROJECT
    ? "An administrator sets the price, by defining the model again under Administration."
    : "Set the price under Models, on the Run page.",
  trust: "Allow them under Estimate, on the Run page.",
};

/** An error's message, followed by what can be done about it here. */
export function explain({ message, fields: { setting = "", choices = [] } }: Failure): string {
  const offered = choices.length > 0 && setting !== "allowSecrets" && `The choices are ${formatList(choices)}.`;
  return [message, ADVICE[setting], offered].filter(Boolean).join(" ");
}
