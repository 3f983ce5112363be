/** A row of headline figures, by name. */
export const Facts = ({ facts }: { facts: Record<string, string | null> }) => (
  <dl className="facts">
    {Object.entries(facts).map(
      ([name, value]) =>
        value !== null && (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);
