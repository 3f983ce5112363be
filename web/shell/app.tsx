import { useEffect, useLayoutEffect } from "react";
import { may } from "../connection/team.js";
import { Button } from "../parts/button.js";
import { Empty, Loading } from "../parts/states.js";
import { sync, useLive } from "../state/live.js";
import { goTo, useNavigation } from "../state/navigation.js";
import { usePreferences } from "../state/preferences.js";
import { Alerts } from "./alerts.js";
import { Header } from "./header.js";
import { bindKeys } from "./keyboard.js";
import { PAGE_NAMES, PAGES } from "./pages.js";
import { StatusBar } from "./status-bar.js";

export function App() {
  const connected = useLive(({ session }) => session !== undefined);
  const theme = usePreferences((preferences) => preferences.theme);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return connected ? <Workbench /> : <Connecting />;
}

function Workbench() {
  const page = useNavigation((navigation) => PAGE_NAMES.find((name) => name === navigation.page) ?? "queue");
  const hasProject = useLive(({ queue }) => Boolean(queue));
  const isOffered = (hasProject || PAGES[page].withoutProject) && may(PAGES[page].needs);
  const home = hasProject ? "queue" : "run";
  const { View } = PAGES[isOffered ? page : home];
  useEffect(() => {
    if (!isOffered) goTo(home);
  }, [isOffered, home]);
  useLayoutEffect(bindKeys, []);
  return (
    <>
      <Header />
      <Alerts />
      <View />
      <StatusBar />
      <OpenDialog />
    </>
  );
}

const OpenDialog = () => useNavigation(({ dialog }) => dialog);

function Connecting() {
  const problem = useLive((live) => live.problem);
  return (
    <main className="page">
      <h1 className="unseen">reqfuse</h1>
      {problem ? (
        <Empty title="The workbench cannot open">
          <p role="alert">{problem}</p>
          <Button onClick={sync}>Try again</Button>
        </Empty>
      ) : (
        <Loading />
      )}
    </main>
  );
}
