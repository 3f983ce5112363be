interface Props {
  label: string;
  /** Each as its id and its name. */
  options: [string, string][];
  chosen: string[];
  onChange(chosen: string[]): void;
}

export const Checklist = ({ label, options, chosen, onChange }: Props) => (
  <fieldset className="checklist">
    <legend>{label}</legend>
    <div>
      {options.map(([id, name]) => (
        <label key={id}>
          <input
            type="checkbox"
            checked={chosen.includes(id)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))
            }
          />
          {name}
        </label>
      ))}
    </div>
  </fieldset>
);
