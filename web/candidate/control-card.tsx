import { useState } from "react";
import { Button } from "../parts/button.js";
import { ControlText } from "../parts/text.js";
import { useLive } from "../state/live.js";

/** Some controls run to a page, which would push the candidate off the screen. */
const SHORT = 360;

/** The control that a candidate answers first, and a line for each of the others. */
export function ControlCard({ ids }: { ids: string[] }) {
  const controls = useLive(({ queue }) => queue?.controls);
  const [own, ...others] = ids.flatMap((wanted) => controls?.find(({ id }) => id === wanted) ?? []);
  const [opened, setWhole] = useState(false);
  if (!own) return <p className="control-card muted">It matches none of the project's controls.</p>;
  const { id, title, reference, text } = own;
  const whole = opened || text.length <= SHORT;
  return (
    <div className="control-card">
      <p className="spread">
        <span>
          <b className="id">{id}</b> <b>{title}</b>
        </span>
        <span className="caption cut">{reference}</span>
        {!whole && (
          <Button className="link" onClick={() => setWhole(true)}>
            Show all
          </Button>
        )}
      </p>
      <p className={whole ? "control-text" : "muted clamped"}>
        <ControlText text={text} />
      </p>
      {others.map((other) => (
        <p key={other.id} className="caption cut" title={other.text}>
          Also addresses <b>{other.id}</b> {other.title ?? other.text}
        </p>
      ))}
    </div>
  );
}
