import { useMutation } from "@tanstack/react-query";
import { describeAccess } from "../../src/domain/access.js";
import type { Access, RunForm } from "../../src/server/api.js";
import { api } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";
import { queries } from "../state/live.js";

export const AccessList = ({ access }: { access: Access[] }) => (
  <ul className="caption" style={{ overflowWrap: "anywhere" }} aria-label="Files and hosts">
    {access.map((each) => (
      <li key={each.id}>{describeAccess(each)}</li>
    ))}
  </ul>
);

/** The consent is to the ids on screen, so it does not cover settings that have changed meanwhile. */
export function ConsentRequest({ access, request }: { access: Access[]; request: RunForm }) {
  const allow = useMutation({
    mutationFn: () => api.estimate.$post({ json: { ...request, trust: access.map(({ id }) => id) } }),
    onSettled: () => queries.invalidateQueries(),
  });
  return (
    <section className="notice warn stack" aria-label="Consent">
      <p>
        <b>These come from the project's settings, and need your consent.</b> Nothing is sent until you allow them.
      </p>
      <AccessList access={access} />
      <ErrorNotice error={allow.error} />
      <Button disabled={allow.isPending} onClick={() => allow.mutate()}>
        Allow these
      </Button>
    </section>
  );
}
