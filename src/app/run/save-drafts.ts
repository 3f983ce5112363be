import type { Control } from "../../domain/catalog.js";
import type { Plan } from "../../domain/records.js";
import type { Answer, Statement } from "../../domain/statement.js";
import type { Store } from "../../store/store.js";

/** A control, and the edition that answers to it go to. */
export interface Target {
  control: Pick<Control, "id" | "text">;
  edition: number;
}

/** An edition is stored with its first usable answer, so a control keeps its old votes until new ones come in. */
export function saveDrafts(
  store: Store,
  targets: Target[],
  drafts: { answers: Answer[]; statements: Statement[] },
): void {
  const { description, parameters, gaps } = store.fact("plan") as Plan;
  const editions = new Map(targets.map(({ control, edition }) => [control.id, edition]));
  const dated = <Row extends { control: string }>(row: Row) => ({ ...row, edition: editions.get(row.control) ?? 1 });
  // A look for gaps adds to the votes that there are, and must not make them look like votes on a later description.
  const renewed = targets.filter(({ control }) => drafts.answers[0]?.run !== gaps || !store.editions.get(control.id));
  store.editions.put(
    renewed.map(({ control, edition }) => ({
      control: control.id,
      number: edition,
      description,
      controlText: control.text,
      parameters,
    })),
  );
  store.answers.put(drafts.answers.map(dated));
  store.statements.put(drafts.statements.map(dated));
}

export function saveFailedDrafts(
  store: Store,
  targets: Target[],
  { run, reason }: { run: string; reason: string },
): void {
  store.answers.put(
    targets.map(({ control, edition }) => ({ run, control: control.id, outcome: "failed", reason, edition })),
  );
}
