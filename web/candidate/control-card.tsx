import { useState } from "react";
import type { Control } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { ControlText } from "../parts/text.js";

/** Some controls run to a page, which would push the candidate off the screen. */
const SHORT = 360;

/** `others` are the controls that the candidate's duplicates trace it to. */
export function ControlCard({
  control: { id, title, reference, text },
  others,
}: {
  control: Control;
  others: Control[];
}) {
  const [whole, setWhole] = useState(text.length <= SHORT);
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
          Also traces to <b>{other.id}</b> {other.title ?? other.text}
        </p>
      ))}
    </div>
  );
}
