import { IMPLEMENTATIONS, NO_CONTROL, PRIORITIES } from "../../src/domain/candidate.js";
import { unique } from "../../src/domain/collections.js";
import type { ControlAccount, Implementation, Priority } from "../../src/server/api.js";
import { membership } from "../connection/team.js";
import { WordingList } from "../parts/wording-list.js";
import { addAndShow, decide, decideOn, nameOf, type Subject } from "../state/decisions.js";
import { session, useLive } from "../state/live.js";
import { openDialog } from "../state/navigation.js";
import { THEMES, usePreferences } from "../state/preferences.js";
import { rowIn, useQueueView } from "../state/queue-view.js";
import { currentUser } from "../state/user.js";
import { label } from "../wording.js";
import { FormDialog } from "./form-dialog.js";

export const optionsOf = (names: readonly string[]): [string, string][] => names.map((name) => [name, label(name)]);

export function askForNote(subject: Subject): void {
  openDialog(
    <FormDialog
      title={`Note on ${nameOf(subject)}`}
      fields={{
        text: { label: "Note", rows: 3, required: true },
        readers: {
          label: "Who sees it",
          options: [
            ["", "Reviewers only"],
            ["all", "Everyone: include it in the exports"],
          ],
        },
      }}
      lead={subject.bulk && <WordingList ids={subject.ids} />}
      action="Add note"
      onConfirm={({ text, readers }) =>
        decideOn(subject, { kind: "note", text, inDocument: readers === "all" || undefined })
      }
    />,
  );
}

/** For several candidates, a field that is left empty stays as each has it. */
export function askForPlanning(subject: Subject): void {
  const old = subject.bulk ? undefined : rowIn(useQueueView.getState().rows, subject.ids[0]);
  const unset: [string, string] = [
    "",
    subject.bulk ? "Leave as it is" : old?.severity && !old.priority ? `As suggested: ${old.severity}` : "None",
  ];
  const owners = unique(useQueueView.getState().rows.flatMap(({ owner }) => owner ?? []));
  const change = <Value extends string>(value: Value | "", before: string | null | undefined) =>
    value === (before ?? "") ? undefined : value || null;
  openDialog(
    <FormDialog
      title={`Priority and owner of ${nameOf(subject)}`}
      lead={
        subject.bulk ? (
          <WordingList ids={subject.ids} />
        ) : (
          "These go into the exports. They have no effect on the ranking."
        )
      }
      fields={{
        priority: { label: "Priority", value: old?.priority, options: [unset, ...optionsOf(PRIORITIES)] },
        owner: { label: "Owner", value: old?.owner, suggestions: owners },
        status: {
          label: "Status",
          value: old?.implementation,
          options: [unset, ...optionsOf(IMPLEMENTATIONS)],
        },
        reason: { label: "Reason (exported)" },
      }}
      action="Save"
      onConfirm={(values) => {
        const reason = values.reason || undefined;
        const changes = {
          // A reason alone is for the priority that stands.
          priority: change(
            values.priority as Priority,
            reason && values.owner === (old?.owner ?? "") && values.priority ? undefined : old?.priority,
          ),
          owner: change(values.owner, old?.owner),
          implementation: change(values.status as Implementation, old?.implementation),
        };
        if (Object.values(changes).some((value) => value !== undefined))
          decideOn(subject, { kind: "set", ...changes, reason });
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
        text: { label: "Wording", rows: 4, required: true, checksWording: true },
        control: { label: "Control", value: control ?? controls[0]?.id, options: [...options, [NO_CONTROL, "None"]] },
        title: { label: "Title" },
        rationale: { label: "Why it is needed", rows: 2 },
        verification: { label: "How to verify it", rows: 2 },
      }}
      action="Add as accepted"
      onConfirm={({ title, rationale, verification, ...required }) =>
        addAndShow({
          kind: "add",
          ...required,
          title: title || undefined,
          rationale: rationale || undefined,
          verification: verification || undefined,
        })
      }
    />,
  );
}

export function askForExclusion({ id, reason, coverage }: ControlAccount): void {
  openDialog(
    <FormDialog
      title={`${id} does not apply`}
      lead="The reason goes into the exports, where an auditor will read it."
      fields={{
        reason: { label: "Reason", value: coverage === "not-applicable" ? reason : "", rows: 3, required: true },
      }}
      action="Confirm"
      onConfirm={(values) => decide([{ kind: "not-applicable", control: id, ...values }])}
    />,
  );
}

export function askForPreferences(): void {
  openDialog(
    <FormDialog
      title="Preferences"
      fields={{
        name: {
          label: "Your name, for the history and the exports",
          value: currentUser(),
          options: membership && [[currentUser(), currentUser()]],
        },
        theme: { label: "Theme", value: usePreferences.getState().theme, options: optionsOf(THEMES) },
      }}
      action="Save"
      onConfirm={({ name, theme }) =>
        usePreferences.setState({
          name: name && name !== session().user ? name : undefined,
          theme: THEMES.find((known) => known === theme),
        })
      }
    />,
  );
}
