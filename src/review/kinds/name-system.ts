import type { Fields } from "../decision-fields.js";
import type { DecisionKind } from "../decision-kind.js";
import { SYSTEM_NAME_SUBJECT } from "../ids.js";
import type { State } from "../state.js";

const givenName = (): { name?: string } => ({});

/** A description's first heading is often only "Architecture", so a person's name for the system wins. */
export const systemNameOf = ({ review, versions }: State): string =>
  review.stateOf(givenName).name ?? versions.current?.title ?? "Unnamed system";

const fields = ({ nameOrNone }: Fields) => ({ name: nameOrNone });

export const nameSystem: DecisionKind<typeof fields, object> = {
  fields,
  check: () => ({}),
  subjects: () => [SYSTEM_NAME_SUBJECT],
  apply(review, { name }) {
    review.stateOf(givenName).name = name || undefined;
  },
  describe: ({ name }) => (name ? `Named the system ${name}` : "Reset the system's name to the description's title"),
};
