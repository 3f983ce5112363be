/** Each may do all that those before it may. */
export const PROJECT_ROLES = ["viewer", "reviewer", "approver", "owner"] as const;

/** An administrator has that role in every project. */
export const ROLES = [...PROJECT_ROLES, "administrator"] as const;

export type ProjectRole = (typeof PROJECT_ROLES)[number];
export type Role = (typeof ROLES)[number];

export const isAtLeast = (role: Role | undefined, least: Role): boolean =>
  role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(least);

/** The kinds of decision that a reviewer may not make. */
export const APPROVER_DECISIONS = { approve: "approver", "accept-risk": "approver", "close-risk": "approver" } as const;
