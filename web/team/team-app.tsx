import { useQuery } from "@tanstack/react-query";
import { type ComponentType, useSyncExternalStore } from "react";
import { type Me, RETURN_TO, signedIn, tabAccount } from "../connection/team.js";
import { Badge } from "../parts/badge.js";
import { Loaded } from "../parts/states.js";
import { type Address, readAddress } from "../state/address.js";
import { AccountPage } from "./account.js";
import { AdministrationPage } from "./administration.js";
import { SearchPage, WaitingPage, waitingQuery } from "./findings.js";
import { PortfolioPage } from "./portfolio.js";
import { ProjectPage } from "./project.js";
import { OtherAccountPage, SignInPage } from "./sign-in.js";

export interface PageProps {
  me: Me;
  query: Address["query"];
}

interface PageEntry {
  title: string;
  View: ComponentType<PageProps>;
  Marker?: ComponentType;
  /** Whether it is in the navigation. By default it is. */
  isListed?(me: Me): boolean;
}

const PORTFOLIO: PageEntry = { title: "Projects", View: PortfolioPage };

const PAGES: Record<string, PageEntry> = {
  projects: PORTFOLIO,
  waiting: { title: "Waiting for me", View: WaitingPage, Marker: WaitingCount },
  search: { title: "Search", View: SearchPage },
  administration: { title: "Administration", View: AdministrationPage, isListed: (me) => me.administrator },
  account: { title: "Account", View: AccountPage },
  project: { title: "Project", View: ProjectPage, isListed: () => false },
};

function followAddress(onChange: () => void): () => void {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

export function TeamApp() {
  useSyncExternalStore(followAddress, () => location.hash);
  const address = readAddress();
  const me = useQuery({ queryKey: ["me"], queryFn: whoAmI });
  if (address.query.link || address.page === "refused" || me.data === null) return <SignInPage {...address} />;
  if (me.data && me.data.id !== tabAccount) return <OtherAccountPage {...me.data} />;
  return <Loaded query={me}>{(known) => known && <Pages me={known} {...address} />}</Loaded>;
}

/** Null if nobody is signed in. Whoever was sent here to sign in goes back. */
async function whoAmI(): Promise<Me | null> {
  const me = await signedIn().catch((error) => (error.code === "signed-out" ? null : Promise.reject(error)));
  const returnTo = me && sessionStorage.getItem(RETURN_TO);
  if (returnTo) {
    sessionStorage.removeItem(RETURN_TO);
    location.replace(returnTo);
  }
  return me;
}

function Pages({ me, page, query }: Address & { me: Me }) {
  const current = (Object.hasOwn(PAGES, page) && PAGES[page]) || PORTFOLIO;
  return (
    <>
      <header className="top team">
        <title>{`${current.title} · reqfuse`}</title>
        <div className="brand">
          <img src="/icon.svg" alt="" width={22} height={22} />
          <h1>reqfuse</h1>
        </div>
        <nav aria-label="Pages">
          {Object.entries(PAGES)
            .filter(([, { isListed }]) => isListed?.(me) ?? true)
            .map(([name, entry]) => (
              <a key={name} href={`#${name}`} aria-current={entry === current ? "page" : undefined}>
                {entry.title}
                {entry.Marker && <entry.Marker />}
              </a>
            ))}
        </nav>
        <span className="muted cut">{me.name}</span>
      </header>
      <main className="page team">
        <current.View me={me} query={query} />
      </main>
    </>
  );
}

function WaitingCount() {
  const count = useQuery(waitingQuery).data?.length;
  return count ? <Badge tone="info">{count}</Badge> : null;
}
