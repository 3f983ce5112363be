import { membership } from "../connection/team.js";
import { session } from "./live.js";
import { usePreferences } from "./preferences.js";

/** Who decides in this tab. */
export const currentUser = (): string => membership?.me.name ?? usePreferences.getState().name ?? session().user;

export const useCurrentUser = (): string => usePreferences(currentUser);
