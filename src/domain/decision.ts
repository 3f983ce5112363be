// What all decisions have in common. Their kinds are in src/review/kinds.

export interface Actor {
  kind: "person" | "agent";
  /** Its account, where a server knows one. */
  id?: string;
  /** Set on a server for what came in a packed project, where anyone can write any name. */
  unverified?: true;
}

export interface Signature {
  /** Globally unique, unlike the number. */
  key: string;
  /** Its place in the log, from 1. */
  number: number;
  /** The actor's name. */
  by: string;
  actor: Actor;
  /** ISO 8601, UTC. */
  at: string;
  /** Decisions made together share this, and are undone together. */
  batch: string;
  /** The browser tab or program that sent it, if it said. */
  client?: string;
  /** The agent's suggestion that a person took in making it. */
  suggested?: { id: string; agent: string };
  /** The candidates that it changes or makes, and any control or parameter that it settles. */
  subjects: string[];
}

/** All that a candidate says. As a template it holds `[[name]]` wherever a parameter's value goes. */
export interface Wording {
  text: string;
  title: string | null;
  rationale: string | null;
  verification: string | null;
}

export const WORDING_FIELDS = ["text", "title", "rationale", "verification"] as const;

/** A wording as a person wrote or accepted it, with the values that its blanks then had. */
export interface WordingVersion extends Wording {
  /** From 1. */
  version: number;
  by: string;
  at: string;
  /** The number of the decision that made it. */
  decision: number;
  /** Whether it asks for the same as the version before it. */
  sameMeaning: boolean;
}
