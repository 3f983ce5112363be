import type { Row } from "../../src/server/api.js";
import { CandidateLink } from "../parts/button.js";
import { Folded } from "../parts/folded.js";
import { Wording } from "../parts/text.js";

export const CandidateList = ({ rows }: { rows: Row[] }) => (
  <Folded items={rows} first={8} noun="item" className="stack">
    {({ id, requirement, text }) => (
      <li key={id}>
        <CandidateLink id={id} name={requirement} /> <Wording text={text} />
      </li>
    )}
  </Folded>
);
