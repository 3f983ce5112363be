import type { SystemModel } from "../domain/system-model.js";
import type { State } from "./state.js";

/** The system model as calls are given it, and as people see it. */
export const systemModelOf = ({ system }: Pick<State, "system" | "review">): SystemModel => system;
