import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Failure } from "../connection/api.js";
import { useDecidingOn } from "../state/shown.js";
import { explain } from "./advice.js";

export const Empty = ({ title, children }: { title: string; children?: ReactNode }) => (
  <div className="empty">
    <h2>{title}</h2>
    {children}
  </div>
);

export const Loading = () => (
  <div className="skeleton" role="status" aria-label="Loading">
    <i />
    <i />
    <i />
  </div>
);

export const Problem = ({ children, retry }: { children: ReactNode; retry?(): void }) => (
  <div className="notice bad spread" role="alert">
    <p>{children}</p>
    {retry && (
      <button type="button" onClick={retry}>
        Try again
      </button>
    )}
  </div>
);

/** Every error from the server is shown through this. */
export const ErrorNotice = ({ error, retry }: { error: Failure | null | undefined; retry?(): void }) =>
  error && <Problem retry={retry}>{explain(error)}</Problem>;

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** Set where the content offers decisions, which are then based on this answer's revision. */
  forDecisions?: boolean;
  children(data: Data): ReactNode;
}

/** An answer's content, or what stands in for it while it is on its way or cannot be had. */
export function Loaded<Data>({ query, forDecisions, children }: LoadedProps<Data>) {
  useDecidingOn(forDecisions && query.data);
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorNotice error={query.error} retry={() => query.refetch()} /> : <Loading />;
}
