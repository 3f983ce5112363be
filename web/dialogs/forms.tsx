import { IMPLEMENTATIONS, PRIORITIES } from "../../src/domain/candidate.js";
import { plural } from "../../src/domain/wording.js";
import type { CandidateDetail, ControlAccount, Implementation, Priority, Row } from "../../src/server/api.js";
import { type CandidateDecision, decide, decideOn, type Subject } from "../state/decisions.js";
import { session, useLive } from "../state/live.js";
import { openDialog } from "../state/navigation.js";
import { THEMES, usePreferences } from "../state/preferences.js";
import { revisionNow, useQueueView } from "../state/queue-view.js";
import { label } from "../wording.js";
import { FormDialog } from "./form-dialog.js";

export const nameOf = ({ ids, bulk }: Subject): string => (bulk ? plural(ids.length, "candidate") : (ids[0] ?? ""));

const changed = (value: string, old: string | null): string | undefined =>
  value && value !== old?.trim() ? value : undefined;

const optionsOf = (names: readonly string[]): [string, string][] => names.map((name) => [name, label(name)]);

export function askForEdit(row: Row, { verification }: CandidateDetail, subject: Subject): void {
  const editsOf = (values: Record<"text" | "title" | "verification", string>) => ({
    text: changed(values.text, row.text),
    title: changed(values.title, row.title),
    verification: changed(values.verification, verification),
  });
  const edit = (edits: Partial<ReturnType<typeof editsOf>>): CandidateDecision[] =>
    Object.values(edits).some(Boolean) ? [{ kind: "edit", ...edits }] : [];
  const save = (values: Parameters<typeof editsOf>[0]): void => decideOn(subject, ...edit(editsOf(values)));
  const accept: typeof save = (values) => {
    const { text, ...rest } = editsOf(values);
    decideOn(subject, { kind: "accept", text }, ...edit(rest));
  };
  openDialog(
    <FormDialog
      title={`Edit ${row.requirement ?? row.id}`}
      fields={{
        text: { label: "Wording", value: row.text, rows: 6, required: true },
        title: { label: "Title", value: row.title, required: Boolean(row.title) },
        verification: { label: "How to verify it", value: verification, rows: 2, required: Boolean(verification) },
      }}
      actions={row.status === "accepted" ? { Save: save } : { Accept: accept, "Save without accepting": save }}
    />,
  );
}

export function askForNote(subject: Subject): void {
  openDialog(
    <FormDialog
      title={`Note on ${nameOf(subject)}`}
      fields={{ text: { label: "Note", rows: 3, required: true } }}
      actions={{ "Add note": ({ text }) => decideOn(subject, { kind: "note", text }) }}
    />,
  );
}

/** For several candidates, a field that is left empty stays as each has it. */
export function askForPlanning(row: Row | undefined, subject: Subject): void {
  const old = subject.bulk ? undefined : row;
  const unset: [string, string] = ["", subject.bulk ? "Leave as it is" : "None"];
  const owners = [...new Set(useQueueView.getState().rows.flatMap(({ owner }) => owner ?? []))];
  const change = <Value extends string>(value: Value | "", before: string | null | undefined) =>
    value === (before ?? "") ? undefined : value || null;
  openDialog(
    <FormDialog
      title={`Plan ${nameOf(subject)}`}
      lead="These go into the exports. They have no effect on the ranking."
      fields={{
        priority: { label: "Priority", value: old?.priority, options: [unset, ...optionsOf(PRIORITIES)] },
        owner: { label: "Owner", value: old?.owner, suggestions: owners },
        status: {
          label: "Status",
          value: old?.implementation,
          options: [unset, ...optionsOf(IMPLEMENTATIONS)],
        },
      }}
      actions={{
        Save: (values) => {
          const changes = {
            priority: change(values.priority as Priority, old?.priority),
            owner: change(values.owner, old?.owner),
            implementation: change(values.status as Implementation, old?.implementation),
          };
          if (Object.values(changes).some((value) => value !== undefined))
            decideOn(subject, { kind: "set", ...changes });
        },
      }}
    />,
  );
}

export function askForBlanks({ blanks, filled: old }: CandidateDetail): void {
  const names = [...blanks, ...Object.keys(old)];
  if (names.length === 0) return;
  const seen = revisionNow();
  openDialog(
    <FormDialog
      title={names.length === 1 ? "Fill the blank" : "Fill the blanks"}
      lead="A value goes into every candidate and requirement that has this blank."
      fields={Object.fromEntries(
        names.map((name, index) => [index, { label: label(name), value: old[name], required: name in old }]),
      )}
      actions={{
        Fill: (values) => {
          const filled = names.flatMap((name, index) => {
            const value = values[index];
            return value && value !== old[name] ? [{ kind: "parameter" as const, name, value }] : [];
          });
          if (filled.length > 0) decide(filled, seen);
        },
      }}
    />,
  );
}

export function askForRequirement(control: string | undefined): void {
  const controls = useLive.getState().queue?.controls ?? [];
  const options = controls.map(({ id, title, text }): [string, string] => [id, `${id}  ${title ?? text.slice(0, 70)}`]);
  openDialog(
    <FormDialog
      title="Write a requirement"
      fields={{
        text: { label: "Wording", rows: 4, required: true },
        control: { label: "Control", value: control ?? controls[0]?.id, options, required: true },
        verification: { label: "How to verify it", rows: 2 },
      }}
      actions={{
        "Add as accepted": (values) =>
          decide([{ kind: "add", ...values, verification: values.verification || undefined }]),
      }}
    />,
  );
}

export function askForExclusion({ id, reason, coverage }: ControlAccount): void {
  const seen = revisionNow();
  openDialog(
    <FormDialog
      title={`${id} does not apply`}
      lead="The reason goes into the exports, where an auditor will read it."
      fields={{
        reason: { label: "Reason", value: coverage === "not-applicable" ? reason : "", rows: 3, required: true },
      }}
      actions={{ Confirm: (values) => decide([{ kind: "not-applicable", control: id, ...values }], seen) }}
    />,
  );
}

export function askForPreferences(): void {
  const { name = session().user, theme } = usePreferences.getState();
  openDialog(
    <FormDialog
      title="Preferences"
      fields={{
        name: { label: "Your name, for the history and the exports", value: name },
        theme: { label: "Theme", value: theme, options: optionsOf(THEMES) },
      }}
      actions={{
        Save: (values) =>
          usePreferences.setState({ name: changed(values.name, session().user), theme: values.theme as typeof theme }),
      }}
    />,
  );
}
