import type { RunForm, Setup } from "../../src/server/api.js";
import { HOSTED_PROJECT, membership } from "../connection/team.js";
import { Button } from "../parts/button.js";
import { change } from "./form.js";
import { NumberField } from "./number-field.js";

type Model = NonNullable<RunForm["models"]>[number];

export function ModelsStep({ form, setup: { providers } }: { form: RunForm; setup: Setup }) {
  const blank: Model = { model: "" };
  const models = form.models?.length ? form.models : [blank];
  return (
    <>
      <p className="muted">
        The description goes only to the models named here.{" "}
        {HOSTED_PROJECT
          ? `An administrator has allowed ${providers.map(({ name }) => name).join(", ") || "none yet"}.`
          : "Keys are read from the environment that the server was started in."}{" "}
        {membership?.me.administrator && <a href={`/#project?key=${HOSTED_PROJECT}`}>Choose the allowed models</a>}
      </p>
      <datalist id="models">
        {providers.map(({ example }) => (
          <option key={example} value={example} />
        ))}
      </datalist>
      {models.map((model, index) => (
        <ModelRow
          key={index}
          name={`Model ${index + 1}`}
          model={model}
          providers={providers}
          onChange={(changed) => change({ models: changed ? models.with(index, changed) : models.toSpliced(index, 1) })}
        />
      ))}
      <Button className="small" onClick={() => change({ models: [...models, blank] })}>
        Add a model
      </Button>
      <details>
        <summary>Timeout, merging, critics, screening and budget</summary>
        <Options form={form} />
      </details>
    </>
  );
}

interface RowProps extends Pick<Setup, "providers"> {
  name: string;
  model: Model;
  /** With nothing, to remove it. */
  onChange(model?: Model): void;
}

function ModelRow({ name, model, providers, onChange }: RowProps) {
  const key = providers.find((provider) => model.model.startsWith(`${provider.name}:`))?.key;
  return (
    <div className="stack">
      <div className="line">
        <input
          aria-label={name}
          list="models"
          spellCheck={false}
          placeholder={HOSTED_PROJECT ? "Choose a model" : "provider:name, such as ollama:qwen3:14b"}
          value={model.model}
          onChange={({ target }) => onChange({ ...model, model: target.value })}
        />
        <input
          type="number"
          min={1}
          aria-label={`Runs of ${name.toLowerCase()}`}
          placeholder="usual"
          value={model.runs || ""}
          onChange={({ target }) => onChange({ ...model, runs: target.valueAsNumber || undefined })}
        />
        <span className="muted">runs</span>
        <Button className="quiet small" aria-label={`Remove ${name.toLowerCase()}`} onClick={() => onChange()}>
          Remove
        </Button>
      </div>
      <details hidden={HOSTED_PROJECT !== undefined}>
        <summary>Price and context size</summary>
        <PriceAndContext model={model} onChange={onChange} />
      </details>
      {key && !key.set && !model.model.includes("@") && (
        <p className="notice warn">
          <code>{key.variable}</code> is not set. Set it where reqfuse runs, and restart reqfuse.
        </p>
      )}
    </div>
  );
}

/** A price that is half filled in counts the other half as free. */
function PriceAndContext({ model, onChange }: Pick<RowProps, "model" | "onChange">) {
  const setPrice = (part: "input" | "output") => (dollars: number | null) => {
    const price = { input: 0, output: 0, ...model.price, [part]: dollars ?? 0 };
    onChange({ ...model, price: dollars === null && price.input + price.output === 0 ? null : price });
  };
  return (
    <div className="stack">
      <NumberField
        label="US dollars per million input tokens"
        unset="Default"
        value={model.price?.input}
        onChange={setPrice("input")}
      />
      <NumberField
        label="US dollars per million output tokens"
        unset="Default"
        value={model.price?.output}
        onChange={setPrice("output")}
      />
      <NumberField
        label="Context size, in tokens"
        unset="Default"
        value={model.contextTokens}
        onChange={(contextTokens) => onChange({ ...model, contextTokens })}
      />
    </div>
  );
}

const Options = ({ form: { merger, critics, screen, budget, timeoutSeconds } }: { form: RunForm }) => (
  <div className="stack">
    <label className="field">
      <span>Merging model, or “text” to merge without one</span>
      <input
        list="models"
        placeholder="The first model"
        value={merger ?? ""}
        onChange={({ target }) => change({ merger: target.value })}
      />
    </label>
    <label className="field">
      <span>Critics: models that judge the candidates, separated by commas</span>
      <input
        placeholder="None"
        value={critics?.join(",") ?? ""}
        onChange={({ target }) => change({ critics: target.value.split(",") })}
      />
    </label>
    <NumberField
      label="Budget, in US dollars"
      unset="No limit"
      value={budget}
      onChange={(dollars) => change({ budget: dollars })}
    />
    <NumberField
      label="Timeout for each attempt at a call, in seconds"
      unset="Default"
      value={timeoutSeconds}
      onChange={(seconds) => change({ timeoutSeconds: seconds })}
    />
    <label className="line">
      <input type="checkbox" checked={screen ?? false} onChange={({ target }) => change({ screen: target.checked })} />
      First set aside the controls that do not apply
    </label>
  </div>
);
