import { SECTIONS } from "../../src/domain/sections.js";
import { formatCount, plural } from "../../src/domain/wording.js";
import type { CandidateDetail, Row, Vote } from "../../src/server/api.js";
import { Badge } from "../parts/badge.js";
import { rankOf } from "../state/queue-view.js";
import { label } from "../wording.js";

const VOTES: Record<Vote["vote"], string> = { yes: "drafted it", no: "did not", missing: "cast no vote" };

const signed = (amount: number): string => `${amount < 0 ? "−" : "+"}${Math.abs(amount).toFixed(2)}`;

/** The votes as a grid of models by runs, with what each part adds to the score, and the models' verdicts. */
export function Evidence({ row, detail }: { row: Row; detail: CandidateDetail }) {
  const { votes, why, score, support, verdicts, origin } = detail;
  if (origin === "analyst" && support.yes === 0)
    return <p className="muted">Written during review. No run drafted it.</p>;
  const runsOf = Map.groupBy(votes, ({ model }) => model);
  const kinds = (["yes", "no", "missing"] as const).filter((kind) => votes.some(({ vote }) => vote === kind));
  return (
    <section className="stack">
      <div className="spread">
        <h3>
          {support.cast > 0 ? `Drafted by ${support.yes} of ${plural(support.cast, "run")}` : "No run has voted on it"}
        </h3>
        <p className="caption legend">
          {kinds.map((kind) => (
            <span key={kind}>
              <i className={`vote ${kind}`} /> {VOTES[kind]}
            </span>
          ))}
        </p>
      </div>
      <table className="votes" aria-label="Votes, and what they add to the score">
        <tbody>
          {why.models.map(({ model, yes, cast, adds }) => (
            <tr key={model}>
              <th scope="row">{model}</th>
              <td className="runs">
                {runsOf.get(model)?.map(({ id, vote }) => (
                  <i key={id} className={`vote ${vote}`} role="img" title={`${id} ${VOTES[vote]}`} />
                ))}
              </td>
              <td>{`${yes}/${cast}`}</td>
              <td>{signed(adds)}</td>
            </tr>
          ))}
          <Part name="Credit for missing votes" amount={why.missing} />
          <Part name="Verdicts and flags" amount={why.evidence} />
          <Part name="Severity" amount={why.severity} />
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={3}>
              Score{" "}
              <span className="muted">
                · rank {formatCount(rankOf(row))}
                {row.section !== "main" && ` · ${SECTIONS[row.section].toLowerCase()}`}
              </span>
            </th>
            <td>{score.toFixed(2).replace("-", "−")}</td>
          </tr>
        </tfoot>
      </table>
      {verdicts.map(({ by, validity, reason, hallucination }) => (
        <p key={by} className="verdict">
          <Badge tone={validity < 0.4 ? "bad" : validity < 0.7 ? "warn" : "good"}>
            {hallucination ? label(hallucination) : "Validity"} {validity.toFixed(2)}
          </Badge>{" "}
          {reason} <span className="caption">— {by}</span>
        </p>
      ))}
    </section>
  );
}

const Part = ({ name, amount }: { name: string; amount: number }) =>
  Math.abs(amount) >= 0.005 && (
    <tr>
      <th scope="row" colSpan={3}>
        {name}
      </th>
      <td>{signed(amount)}</td>
    </tr>
  );
