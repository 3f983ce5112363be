// The system model for a command, which may come before there is a project.

import type { Passage } from "../../domain/description.js";
import { ReqfuseError } from "../../domain/errors.js";
import { elementNamed, neighbourhood } from "../../domain/system-model.js";
import type { QueueItem } from "../../ranking/queue.js";
import { type ElementAccount, type SystemAccount, unanswered } from "../../review/system-coverage.js";
import { found } from "../../review/system-parts.js";
import { hasStore } from "../../store/local/open.js";
import type { DescribeOptions } from "../description/describe.js";
import { openProject } from "./project.js";

export interface SystemInspection {
  model: SystemAccount;
  /** Set if the model was cut to one element's part. */
  focus?: { element: ElementAccount; passages: Passage[]; requirements: QueueItem[] };
}

/** The project's system model or, with no project or with files named, what is drawn in the description. */
export async function inspectSystem({
  element: given,
  ...options
}: DescribeOptions & { element?: string }): Promise<SystemInspection> {
  const { model, passages, accepted } = await readModel(options);
  if (given === undefined) return { model };
  const element = found(elementNamed(model.elements, given), "element", given);
  const threats = model.threats.filter(({ elements }) => elements.includes(element.id));
  return {
    model: { ...neighbourhood(model, element.id), threats, questions: [], notes: [] },
    focus: {
      element,
      passages: passages.filter(({ id }) => element.passages.includes(id)),
      requirements: accepted.filter(({ elements }) => elements.includes(element.id)),
    },
  };
}

async function readModel(options: DescribeOptions) {
  if (options.system?.length || !hasStore(options.project ?? ".")) {
    const { describe } = await import("../description/describe.js");
    const { drawn, passages } = await describe(options);
    return { model: unanswered(drawn), passages, accepted: [] };
  }
  const project = await openProject(options.project, options);
  try {
    const accepted = project.queue({ status: ["accepted"] });
    return { model: project.system(), passages: project.description()?.passages ?? [], accepted };
  } finally {
    project.close();
  }
}

export async function writeDiagram({ model, focus }: SystemInspection, path: string, folder: string): Promise<void> {
  if (model.elements.length === 0) throw new ReqfuseError("The system model has no elements to draw.");
  const [{ diagramOf }, { writeOutputs }] = await Promise.all([
    import("../../diagram/svg.js"),
    import("../write-outputs.js"),
  ]);
  await writeOutputs(new Map([[path, await diagramOf(model, focus ? "right" : "down")]]), { folder, inputs: [] });
}
