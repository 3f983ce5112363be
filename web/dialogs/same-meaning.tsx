export const SameMeaning = ({ checked, onChange }: { checked: boolean; onChange(checked: boolean): void }) => (
  <label className="notice option">
    <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
    <span>
      <b>The meaning is the same.</b>{" "}
      <span className="muted">
        If not ticked, its implementation status is cleared, and its duplicates are reopened.
      </span>
    </span>
  </label>
);
