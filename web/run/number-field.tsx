interface Props {
  label: string;
  /** What holds while it is empty. */
  unset: string;
  value: number | null | undefined;
  onChange(value: number | null): void;
}

export const NumberField = ({ label, unset, value, onChange }: Props) => (
  <label className="field">
    <span>{label}</span>
    <input
      type="number"
      style={{ width: "9em" }}
      min={0}
      step="any"
      placeholder={unset}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value ? target.valueAsNumber : null)}
    />
  </label>
);
