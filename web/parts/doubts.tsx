import type { ReactNode } from "react";
import type { Doubt } from "../../src/text/wording-doubts.js";

/** What the wording checks query, with anything that can be done about it. */
export const Doubts = ({ doubts, children }: { doubts: Doubt[]; children?: ReactNode }) =>
  doubts.length > 0 && (
    <div className="notice warn spread">
      <ul aria-label="Wording warnings" aria-live="polite">
        {doubts.map(({ message }) => (
          <li key={message}>{message}</li>
        ))}
      </ul>
      {children}
    </div>
  );
