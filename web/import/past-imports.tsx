import { useMutation, useQuery } from "@tanstack/react-query";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";
import { Table } from "../parts/table.js";
import { sync } from "../state/live.js";
import { currentUser } from "../state/user.js";
import { formatTime } from "../wording.js";

export function PastImports({ onUndo }: { onUndo(): void }) {
  const { data: imports = [], refetch } = useQuery({ queryKey: ["imports"], queryFn: () => ask(api.imports.$get()) });
  const undo = useMutation({
    mutationFn: (number: number) => ask(api.imports.undo.$post({ json: { number, by: currentUser() } })),
    onSuccess: onUndo,
    onSettled: () => Promise.all([sync(), refetch()]),
  });
  if (imports.length === 0) return null;
  return (
    <section className="card stack">
      <h2>Earlier imports</h2>
      <ErrorNotice error={undo.error} />
      <Table columns={["Files", "By", "When"]}>
        {imports.toReversed().map(({ number, files, by, at, undone }) => (
          <tr key={number}>
            <td className="grow">{files.join(", ")}</td>
            <td>{by}</td>
            <td className="whole">{formatTime(at)}</td>
            <td className="whole end">
              {undone ? (
                <span className="muted">Undone by {undone.by}</span>
              ) : (
                <Button
                  needs="owner"
                  className="small"
                  aria-label={`Undo the import of ${files.join(", ")}`}
                  disabled={undo.isPending}
                  onClick={() => undo.mutate(number)}
                >
                  Undo
                </Button>
              )}
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
