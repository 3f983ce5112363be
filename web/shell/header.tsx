import { may, membership } from "../connection/team.js";
import { askForPreferences } from "../dialogs/forms.js";
import { Button } from "../parts/button.js";
import { session, useLive } from "../state/live.js";
import { useNavigation } from "../state/navigation.js";
import { useCurrentUser } from "../state/user.js";
import { showHelp } from "./command-dialogs.js";
import { PAGES } from "./pages.js";

const ICON = <img src="/icon.svg" alt="reqfuse" width={22} height={22} />;

export function Header() {
  const current = useNavigation(({ page }) => page);
  const hasProject = useLive(({ queue }) => Boolean(queue));
  const own = useLive(({ queue }) => (queue ? (queue.description?.title ?? "Untitled system") : "New project"));
  const title = membership?.settings.name ?? own;
  const name = useCurrentUser();
  return (
    <header className="top">
      <title>{`${title} · reqfuse`}</title>
      <div className="brand">
        {membership ? (
          <a className="home" href="/" title="All projects">
            {ICON}
          </a>
        ) : (
          ICON
        )}
        <h1 title={`${title}\n${session().folder}`}>{title}</h1>
      </div>
      <nav aria-label="Pages">
        {Object.entries(PAGES)
          .filter(([, { withoutProject, needs }]) => (hasProject || withoutProject) && may(needs))
          .map(([page, { title, Marker }]) => (
            <a key={page} href={`#${page}`} aria-current={page === current ? "page" : undefined}>
              {title}
              {Marker && <Marker />}
            </a>
          ))}
      </nav>
      <Button className="quiet" onClick={askForPreferences} title="Your name and theme">
        {name}
      </Button>
      <Button className="quiet keyboard-only" shortcut="?" onClick={showHelp}>
        Keys
      </Button>
    </header>
  );
}
