import type { Control } from "../../src/domain/catalog.js";
import { parameterFor, placeholdersOf, placeholderValue } from "../../src/domain/placeholders.js";
import { api, ask } from "../connection/api.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { decide } from "../state/decisions.js";
import { openDialog } from "../state/navigation.js";

/** Asks for the values of a control's placeholders. */
export async function askForControlValues(control: Control): Promise<void> {
  const parameters = await ask(api.parameters.$get());
  const known = Object.fromEntries(parameters.flatMap(({ name, value }) => (value === null ? [] : [[name, value]])));
  const names = placeholdersOf(control);
  const present = (name: string): string => placeholderValue(control, name, known) ?? "";
  openDialog(
    <FormDialog
      title={`Values for ${control.id}`}
      lead="These values fill the control's placeholders in the Statement of Applicability."
      fields={Object.fromEntries(names.map((name) => [name, { label: name, value: present(name) }]))}
      action="Save"
      onConfirm={(values) => {
        const changed = names.filter((name) => values[name] !== present(name));
        if (changed.length > 0)
          decide(
            changed.map((name) => ({ kind: "parameter", name: parameterFor(control, name), value: values[name] })),
          );
      }}
    />,
  );
}
