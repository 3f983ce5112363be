import { useQuery } from "@tanstack/react-query";
import { ask } from "../connection/request.js";
import { type Me, session } from "../connection/team.js";
import { Empty, Loaded, Problem } from "../parts/states.js";
import type { Address } from "../state/address.js";
import { ActionForm } from "./actions.js";

export function SignInPage({ page, query: { link } }: Address) {
  const method = useQuery({ queryKey: ["sign-in"], queryFn: () => ask(session["sign-in"].$get()) });
  const isSetup = page === "setup" && link !== undefined;
  async function signIn({ name }: Record<string, string>): Promise<void> {
    const { next } = await ask(session["sign-in"].$post({ json: { link, name } }));
    // The link leaves the history, and "/" would otherwise only change the fragment.
    history.replaceState(null, "", "/");
    location.assign(next);
  }
  return (
    <main className="page team sign-in">
      <title>Sign in · reqfuse</title>
      <h1 className="unseen">reqfuse</h1>
      <Loaded query={method}>
        {({ provider }) => (
          <Empty title={isSetup ? "Set up this server" : "Sign in to reqfuse"}>
            {page === "refused" && (
              <Problem>You were not signed in. Your link may have expired, or your account may be disabled.</Problem>
            )}
            {isSetup && <p>You will be its first administrator.</p>}
            {provider || link ? (
              <ActionForm<string>
                fields={isSetup && !provider ? { name: { label: "Your name, for the history", required: true } } : {}}
                action={provider ? "Sign in with your organisation" : "Sign in"}
                onSubmit={signIn}
              />
            ) : (
              <p>Ask an administrator for a sign-in link, and open it in this browser.</p>
            )}
          </Empty>
        )}
      </Loaded>
    </main>
  );
}

/** Takes the place of one person's pages, and of any token or link on them, once another has signed in. */
export const OtherAccountPage = ({ name }: Me) => (
  <main className="page team sign-in">
    <title>Another sign-in · reqfuse</title>
    <h1 className="unseen">reqfuse</h1>
    <Empty title={`${name} has signed in on this browser`}>
      <p>This page was opened by someone else. Nothing that was entered on it since that sign-in has been saved.</p>
      <button type="button" className="primary" onClick={() => location.reload()}>
        Continue as {name}
      </button>
    </Empty>
  </main>
);
