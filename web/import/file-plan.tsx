import { useState } from "react";
import { formatCount } from "../../src/domain/wording.js";
import type { ImportPlan } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { Problem } from "../parts/states.js";
import { session } from "../state/live.js";

const PAGE = 200;

/** What each row of one file would become. */
export function FilePlan({ file: { summary, rows, problems } }: { file: ImportPlan["files"][number] }) {
  const [shown, setShown] = useState(PAGE);
  const shortened = (line: string): string => line.replaceAll(`${session().folder}/`, "");
  return (
    <>
      <p className="notice">{shortened(summary)}</p>
      {problems.map((problem) => (
        <Problem key={problem}>{shortened(problem)}</Problem>
      ))}
      <table className="table">
        <thead>
          <tr>
            <th>In the file</th>
            <th>Text</th>
            <th>Becomes</th>
          </tr>
        </thead>
        <tbody>
          {[...rows.slice(0, shown).entries()].map(([number, { place, id, text, result }]) => (
            <tr key={number}>
              <td>
                <b className="id">{id}</b> <span className="muted">{place}</span>
              </td>
              <td className="grow">{text}</td>
              <td className="result">{result}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>Show more ({formatCount(rows.length - shown)} left)</Button>
      )}
    </>
  );
}
