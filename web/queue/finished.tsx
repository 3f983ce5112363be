import { useQuery } from "@tanstack/react-query";
import { plural } from "../../src/domain/wording.js";
import { AdviceText } from "../pages/advice.js";
import { Button } from "../parts/button.js";
import { Empty, Loaded } from "../parts/states.js";
import { overviewQuery } from "../state/details.js";
import { isNarrowed } from "../state/filters.js";
import { useLive } from "../state/live.js";
import { goTo, showQueue } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";
import { deepen } from "./depth-control.js";

/** Stands in for a candidate when the list has none left to read. */
export function Finished() {
  const { rows, filters, folded, counts } = useQueueView();
  const running = useLive(({ run }) => run?.phase === "running");
  if (rows.length === 0) {
    return (
      <Empty title={running ? "Drafting has begun" : "No candidates yet"}>
        <p>Candidates appear here as the runs answer, and can be reviewed while drafting goes on.</p>
        <Button needs={running ? "viewer" : "owner"} onClick={() => goTo("run")}>
          {running ? "See the progress" : "Set up a run"}
        </Button>
      </Empty>
    );
  }
  const readFurther = folded > 0 && <Button onClick={() => deepen(filters.depth.by)}>Read further</Button>;
  if (isNarrowed(filters) || filters.show !== "unread") {
    return (
      <Empty title={folded > 0 ? "You have reached the depth that you set" : "Nothing more matches"}>
        <p>The search or a filter hides the rest of the queue.</p>
        <div className="buttons">
          {readFurther}
          <Button onClick={() => showQueue({})}>Clear the filters</Button>
        </div>
      </Empty>
    );
  }
  const { deferred } = counts;
  const title = filters.sample
    ? "You have read the sample"
    : folded > 0
      ? "You have reached the depth that you set"
      : "Nothing is left to read";
  return (
    <Empty title={title}>
      <StoppingAdvice />
      <div className="buttons">
        {filters.sample && <Button onClick={() => showQueue({})}>Back to the queue</Button>}
        {readFurther}
        {deferred > 0 && (
          <Button onClick={() => showQueue({ show: "deferred" })}>Read {plural(deferred, "deferred candidate")}</Button>
        )}
        <Button onClick={() => goTo("coverage")}>Check coverage</Button>
        <Button onClick={() => goTo("export")}>Export</Button>
      </div>
    </Empty>
  );
}

const StoppingAdvice = () => (
  <Loaded query={useQuery(overviewQuery)}>{({ advice }) => <AdviceText advice={advice} />}</Loaded>
);
