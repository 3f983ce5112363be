import type { SystemAccount } from "../../src/review/system-coverage.js";
import { Table } from "../parts/table.js";
import { decide } from "../state/decisions.js";
import { askForText } from "./forms.js";
import { Actions, PartsSection } from "./section.js";

const askForNote = (note?: { id: string; text: string }): void =>
  askForText("Note on scope or focus", note?.text, (text) => ({ kind: "scope-note", note: note?.id, text }));

export const Questions = ({ model: { questions, notes } }: { model: SystemAccount }) => (
  <PartsSection
    title="Questions and notes"
    count={questions.length + notes.length}
    add={["Add a note on scope or focus", () => askForNote()]}
  >
    <Table columns={["Id", "What the description leaves open"]}>
      {questions.map(({ id, text: question, answer }) => (
        <tr key={id}>
          <td className="id">{id}</td>
          <td className="grow">
            {question}
            {answer && <p className="quote">{answer}</p>}
          </td>
          <Actions
            id={id}
            actions={{
              Answer: () => askForText(question, answer, (text) => ({ kind: "answer", question: id, text })),
              ...(answer && { Withdraw: () => decide([{ kind: "answer", question: id, text: null }]) }),
            }}
          />
        </tr>
      ))}
      {notes.map((note) => (
        <tr key={note.id}>
          <td className="id">{note.id}</td>
          <td className="grow">
            <b>{note.by}:</b> {note.text}
          </td>
          <Actions id={note.id} actions={{ Correct: () => askForNote(note) }} />
        </tr>
      ))}
    </Table>
  </PartsSection>
);
