import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { blankName } from "../../src/domain/blanks.js";
import { plural } from "../../src/domain/wording.js";
import type { Parameter } from "../../src/review/parameters.js";
import type { CandidateDetail, DecisionRequest } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";
import { decide } from "../state/decisions.js";
import { parametersQuery } from "../state/details.js";
import { openDialog } from "../state/navigation.js";
import { ConfirmDialog } from "./dialog.js";
import { Field } from "./field.js";
import { ParameterUses } from "./parameter-uses.js";
import { SameMeaning } from "./same-meaning.js";

/** Opens on the one that is named, or else on the first that is still blank. */
export function askForParameters({ parameters }: CandidateDetail, named?: string): void {
  const first = parameters.find(({ name, value }) => (named ? name === named : value === null)) ?? parameters[0];
  if (first) openDialog(<ParameterDialog key={first.name} parameter={first} />);
}

/** Nothing can be confirmed until the server has listed every wording that it would change. */
function ParameterDialog({
  parameter: { name, label, value: old, suggestions },
}: {
  parameter: Omit<Parameter, "uses">;
}) {
  const all = useQuery(parametersQuery);
  const uses = all.data?.find((parameter) => parameter.name === name)?.uses;
  const [value, setValue] = useState(old ?? "");
  const [rename, setRename] = useState(label);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [sameMeaning, setSameMeaning] = useState(false);

  const ids = uses?.map(({ candidate }) => candidate) ?? [];
  const changes = {
    value: value.trim() === (old ?? "") ? undefined : value.trim() || null,
    rename: rename.trim() && blankName(rename) !== name ? rename.trim() : undefined,
    only: leftOut.length > 0 ? ids.filter((id) => !leftOut.includes(id)) : undefined,
  };
  const request: DecisionRequest = { kind: "parameter", name, uses: ids, sameMeaning, ...changes };
  const asksSomething =
    Boolean(uses) && changes.only?.length !== 0 && Object.values(changes).some((part) => part !== undefined);
  const preview = useQuery({
    queryKey: ["project", "preview", request],
    queryFn: () => ask(api.preview.$post({ json: { requests: [request] } })),
    select: ([decision]) => (decision?.kind === "parameter" ? decision : undefined),
    enabled: asksSomething,
    gcTime: 0,
  });
  const effect = asksSomething ? preview.data : undefined;

  return (
    <ConfirmDialog
      title={`[[${label}]]`}
      className="wide"
      action={effect?.changes.length ? `Change ${plural(effect.changes.length, "wording")}` : "Save"}
      disabled={!effect}
      onConfirm={() => decide([request])}
    >
      <div className="fields">
        <Field label="Value (empty leaves a blank)" value={value} onChange={setValue} />
        <Field
          label="Name (enter another parameter's name to join the two)"
          value={rename}
          suggestions={all.data?.map((parameter) => parameter.label)}
          onChange={setRename}
        />
      </div>
      {suggestions.map((suggestion) => (
        <p key={suggestion.value} className="line">
          <Button className="small" onClick={() => setValue(suggestion.value)}>
            Use “{suggestion.value}”
          </Button>
          <span className="caption">Suggested by a model: {suggestion.source}</span>
        </p>
      ))}
      <ParameterUses uses={uses} changes={effect?.changes ?? []} leftOut={leftOut} onLeaveOut={setLeftOut} />
      {effect?.rename && changes.only && !changes.rename && (
        <p className="caption">The ticked ones get a parameter of their own, [[{effect.rename}]].</p>
      )}
      {old !== null && effect?.changes.some(({ requirement }) => requirement) && (
        <SameMeaning checked={sameMeaning} onChange={setSameMeaning} />
      )}
      <ErrorNotice error={all.error ?? preview.error} />
    </ConfirmDialog>
  );
}
