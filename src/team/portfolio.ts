import { isAtLeast, type Role } from "../domain/roles.js";
import type { Session } from "../store/database.js";
import { searchFor } from "../text/search-for.js";
import { type Caller, roleOf } from "./credentials.js";
import { searchTextOf, tryRefreshSummary } from "./summaries.js";
import { candidateAddress, type SearchEntry, type Summary, type Task } from "./summary.js";
import type { Team } from "./team.js";

interface VisibleProject {
  key: string;
  name: string;
  role: Role;
  independentApproval: boolean;
  summary: Summary | null;
  /** Whether it has changed since its summary was made. */
  updating: boolean;
}

/** For how long a request starts on outdated summaries. The rest follow in the background. */
const REFRESH_MS = 100;
const MOST_HITS = 100;

const today = (): string => new Date().toISOString().slice(0, 10);

async function readProjects(session: Session, caller: Caller): Promise<VisibleProject[]> {
  type Row = { key: string; name: string; role: Role | null; independent: number; body: string | null; behind: number };
  const rows = await session.query<Row>(
    `SELECT key, name, role, independent_approval AS independent, body, projects.version - summaries.version AS behind
      FROM projects JOIN settings ON settings.project = key JOIN summaries ON summaries.project = key
      LEFT JOIN members ON members.project = key AND account = $1
      WHERE role IS NOT NULL OR $2 = 1 ORDER BY lower(name), key`,
    [caller.account.id, Number(caller.account.administrator)],
  );
  return rows.flatMap(({ key, name, role: membership, independent, body, behind }) => {
    const role = roleOf(caller, key, membership);
    if (!role) return [];
    const summary = body ? JSON.parse(body) : null;
    return { key, name, role, independentApproval: Boolean(independent), summary, updating: behind > 0 };
  });
}

/** The projects that a caller may see, by name. */
export async function visibleProjects(team: Team, caller: Caller): Promise<VisibleProject[]> {
  const deadline = performance.now() + REFRESH_MS;
  const projects = await readProjects(team.database, caller);
  const outdated = projects.filter(({ updating }) => updating);
  for (const { key } of outdated) if (performance.now() < deadline) await tryRefreshSummary(team, key);
  return outdated.length > 0 ? readProjects(team.database, caller) : projects;
}

export function portfolioRow({ key, name, role, summary, updating }: VisibleProject) {
  if (!summary) return { key, name, role, updating, counts: null };
  const { tasks: _, riskReviews, ...counts } = summary;
  const risksDue = riskReviews.filter((day) => day <= today()).length;
  return { key, name, role, updating, counts: { ...counts, risksDue } };
}

export function waitingIn({ key, name, role, independentApproval, summary }: VisibleProject, person: string) {
  const isMine = (task: Task): boolean =>
    task.kind === "approval"
      ? isAtLeast(role, "approver") && !(independentApproval && task.authors?.includes(person))
      : task.person === person && (task.from ?? "") <= today();
  return (summary?.tasks ?? [])
    .filter(isMine)
    .map(({ kind, label, text, address }) => ({ project: { key, name }, kind, label, text, address }));
}

/** Requirements and undecided candidates that hold every word, by project, with the requirements first. */
export async function searchProjects(session: Session, projects: VisibleProject[], search: string) {
  const matches = searchFor(search);
  const [longest = ""] = search
    .toLowerCase()
    .split(/\s+/)
    .sort((a, b) => b.length - a.length);
  const rows = await session.query<{ project: string; words: string }>(
    "SELECT project, words FROM summaries WHERE words LIKE $1 ESCAPE '!'",
    [`%${longest.replace(/[!%_]/g, "!$&")}%`],
  );
  const promising = new Set(rows.filter(({ words }) => matches(words)).map(({ project }) => project));
  const hits = [];
  for (const { key, name } of projects.filter((project) => promising.has(project.key))) {
    if (hits.length > MOST_HITS) break;
    const [row] = await session.query<{ entries: string }>("SELECT entries FROM summaries WHERE project = $1", [key]);
    const entries: SearchEntry[] = JSON.parse(row?.entries ?? "[]");
    const found = entries.filter((entry) => matches(searchTextOf(entry)));
    for (const { candidate, requirement, text } of found.sort(
      (a, b) => Number(!a.requirement) - Number(!b.requirement),
    ))
      hits.push({
        project: { key, name },
        label: requirement ?? candidate,
        text,
        address: candidateAddress(candidate),
      });
  }
  return { hits: hits.slice(0, MOST_HITS), more: hits.length > MOST_HITS };
}
