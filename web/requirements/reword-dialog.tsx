import { useMutation } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import type { Requirement } from "../../src/domain/specification.js";
import { api, ask } from "../connection/api.js";
import { ConfirmDialog } from "../dialogs/dialog.js";
import { Button } from "../parts/button.js";
import { Diff } from "../parts/diff.js";
import { Doubts } from "../parts/doubts.js";
import { ErrorNotice, Loading } from "../parts/states.js";
import { AccessList } from "../run/consent.js";
import { decide } from "../state/decisions.js";

type Request = Omit<InferRequestType<typeof api.rewordings.$post>["json"], "requirement">;

/** The button that asked for it has lost the focus, and with that the dialog has lost its keys. */
const takeFocus = (element: HTMLElement | null): void => element?.focus();

export function RewordDialog({ requirement: { id, text } }: { requirement: Requirement }) {
  const { mutate, data, error, isPending, variables } = useMutation({
    mutationFn: (request: Request) => ask(api.rewordings.$post({ json: { requirement: id, ...request } })),
  });
  const access = error?.fields.access;
  return (
    <ConfirmDialog
      title={`Reword ${id}`}
      action="Accept the proposal"
      disabled={!data}
      onConfirm={() => data && decide(data.requests)}
    >
      {!data && <p>{text}</p>}
      <div className="buttons">
        <Button disabled={isPending} onClick={() => mutate({ aim: "testable" })}>
          Make it testable
        </Button>
        <Button disabled={isPending} onClick={() => mutate({ aim: "split" })}>
          Split it
        </Button>
        <p className="caption">
          {data
            ? `Proposed by ${data.model}.`
            : "This makes one call to the project's model, and sends only this requirement."}
        </p>
      </div>
      {isPending && <Loading />}
      {access ? (
        <div className="notice warn stack">
          <b>This comes from the project's settings, and needs your consent.</b>
          <AccessList access={access} />
          <Button onClick={() => mutate({ ...variables, trust: access.map((each) => each.id) })}>Allow it</Button>
        </div>
      ) : (
        <ErrorNotice error={error} />
      )}
      {data?.parts.map((part, index) => (
        <div key={index} className="stack" tabIndex={-1} ref={index === 0 ? takeFocus : undefined}>
          <b>{index === 0 ? id : "A new requirement"}</b>
          {(["title", "text", "verification"] as const).map((field) => (
            <p key={field} className={field === "text" ? undefined : "caption"}>
              <Diff before={(index === 0 && data.before[field]) || ""} after={part[field] ?? ""} />
            </p>
          ))}
          <Doubts doubts={part.doubts} />
        </div>
      ))}
    </ConfirmDialog>
  );
}
