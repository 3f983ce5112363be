import type { Project } from "../app/project/project.js";
import { isApproved } from "../domain/baseline.js";
import { byId } from "../domain/collections.js";
import { plural } from "../domain/wording.js";
import { isUnread } from "../review/candidate.js";
import { clip, oneLine } from "../text/plain-text.js";
import { authorsOf } from "./authors.js";

/** Something in a project that waits for a person. */
export interface Task {
  kind: "candidate" | "control" | "stale" | "risk" | "approval";
  /** As people know it. */
  label: string;
  text: string;
  /** Where it is, in the project's workbench. */
  address: string;
  /** Whom it waits for. An approval waits for any approver. */
  person: string | null;
  /** The day from which it waits, if that is not at once. */
  from?: string;
  /** Of a baseline. */
  authors?: string[];
}

/** What the portfolio and the list of what waits need of a project, so that neither has to open it. */
export interface Summary {
  /** Without the undecided ones of excluded controls and of earlier versions, which need no reading. */
  candidates: number;
  undecided: number;
  requirements: number;
  controls: number;
  settledControls: number;
  unverifiedCritical: number;
  stale: number;
  /** The day on which each accepted risk is to be reviewed. */
  riskReviews: string[];
  dollars: number;
  /** The calls of unknown price, which `dollars` leaves out. */
  unpriced: number;
  tasks: Task[];
}

/** A requirement or an undecided candidate, as a search finds it. */
export interface SearchEntry {
  candidate: string;
  requirement: string | null;
  text: string;
}

const TASK_TEXT = 200;

export const candidateAddress = (id: string): string => `#queue?${new URLSearchParams({ show: "all", candidate: id })}`;

function approvalDue(project: Project): Task[] {
  const baselines = project.baselines();
  const last = baselines.at(-1);
  if (!last || isApproved(last)) return [];
  const authors = authorsOf(last.name, baselines, project.history());
  const text = `A baseline by ${last.author}`;
  const address = `#requirements?${new URLSearchParams({ baseline: last.name })}`;
  return [{ kind: "approval", label: last.name, text, address, person: null, authors }];
}

export function summarize(project: Project): { summary: Summary; entries: SearchEntry[] } {
  const { requirements, controls, review, risks } = project.specification();
  const { unsettled, spending } = project.status();
  const queue = project.queue();
  const items = byId(queue);
  const unsettledControls = new Set([...unsettled.uncovered, ...unsettled.unconfirmed]);
  const stale = requirements.filter(({ stale }) => stale.length > 0);

  const assigned = project.assignments().flatMap(({ on, subject, requirement, to: person }): Task[] => {
    if (on === "control") {
      const open = queue.filter((item) => isUnread(item) && item.controls.includes(subject)).length;
      if (open === 0 && !unsettledControls.has(subject)) return [];
      const address = `#queue?${new URLSearchParams({ control: subject })}`;
      return [{ kind: on, label: subject, text: `${plural(open, "candidate")} to decide`, address, person }];
    }
    const item = items.get(subject);
    // A candidate waits until it is decided. What was a requirement already waits until it is assigned to nobody.
    if (!item || !(isUnread(item) || (requirement && item.requirement))) return [];
    return [
      { kind: on, label: item.requirement ?? subject, text: item.text, address: candidateAddress(subject), person },
    ];
  });
  const tasks: Task[] = [
    ...assigned,
    ...stale.flatMap(({ id, candidate, text, owner }): Task[] =>
      owner ? [{ kind: "stale", label: id, text, address: candidateAddress(candidate), person: owner }] : [],
    ),
    ...risks.map(({ id, text, owner, reviewBy }): Task => {
      return { kind: "risk", label: id, text, address: "#requirements", person: owner, from: reviewBy };
    }),
    ...approvalDue(project),
  ];

  return {
    summary: {
      candidates: review.candidates - review.open - review.deferred + review.unread,
      undecided: review.unread,
      requirements: requirements.length,
      controls: controls.length,
      settledControls: controls.length - unsettledControls.size,
      unverifiedCritical: requirements.filter(
        ({ priority, verificationStatus }) => priority === "critical" && verificationStatus !== "verified",
      ).length,
      stale: stale.length,
      riskReviews: risks.map(({ reviewBy }) => reviewBy),
      dollars: spending.dollars,
      unpriced: spending.unpriced,
      tasks: tasks.map((task) => ({ ...task, text: clip(oneLine(task.text), TASK_TEXT) })),
    },
    entries: queue
      .filter((item) => item.status === "accepted" || isUnread(item))
      .map(({ id, requirement, title, text }) => ({
        candidate: id,
        requirement,
        text: title ? `${title}: ${text}` : text,
      })),
  };
}
