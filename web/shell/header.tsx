import { askForPreferences } from "../dialogs/forms.js";
import { Button } from "../parts/button.js";
import { session, useLive } from "../state/live.js";
import { PAGES, useNavigation } from "../state/navigation.js";
import { usePreferences } from "../state/preferences.js";
import { figure, label } from "../wording.js";
import { showHelp } from "./keyboard.js";

export function Header() {
  const current = useNavigation(({ page }) => page);
  const hasProject = useLive(({ queue }) => Boolean(queue));
  const title = useLive(({ queue }) => (queue ? (queue.description?.title ?? "Untitled system") : "New project"));
  const name = usePreferences((preferences) => preferences.name) ?? session().user;
  return (
    <header className="top">
      <title>{`${title} · reqfuse`}</title>
      <div className="brand">
        <img src="/icon.svg" alt="reqfuse" width={22} height={22} />
        <h1 title={`${title}\n${session().folder}`}>{title}</h1>
      </div>
      <nav aria-label="Pages">
        {(hasProject ? PAGES : []).map((page) => (
          <a key={page} href={`#${page}`} aria-current={page === current ? "page" : undefined}>
            {label(page)}
            {page === "run" && <RunTally />}
          </a>
        ))}
      </nav>
      <Button className="quiet" onClick={askForPreferences} title="Your name and theme">
        {name}
      </Button>
      <Button className="quiet" shortcut="?" onClick={showHelp}>
        Keys
      </Button>
    </header>
  );
}

function RunTally() {
  const progress = useLive(({ run }) => (run?.phase === "running" ? run.progress : null));
  return progress && <span className="badge info">{`${figure(progress.done)}/${figure(progress.total)}`}</span>;
}
