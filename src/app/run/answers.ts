import { setTimeout as sleep } from "node:timers/promises";
import { unique } from "../../domain/collections.js";
import type { Edition } from "../../domain/records.js";
import type { Draft } from "../../drafting/draft.js";
import type { Store } from "../../store/store.js";

interface Finished extends Draft {
  edition: Edition;
  calls: number;
}

const GATHER_MS = 40;

/**
 * Stores answers that arrive together in one commit, which is several times cheaper than a commit each.
 * Their raw replies are stored already, so a kill in between loses nothing: the next run reads them again.
 */
export function answerSaver(store: Store): (finished: Finished) => Promise<void> {
  const waiting: Finished[] = [];
  let saved = Promise.resolve();
  return (finished) => {
    if (waiting.push(finished) === 1) saved = sleep(GATHER_MS).then(() => save(store, waiting.splice(0)));
    return saved;
  };
}

/** An edition is stored with its first usable answer, so a control keeps its old votes until new ones begin to come in. */
function save(store: Store, batch: Finished[]): void {
  store.write(() => {
    store.editions.put(unique(batch.filter(({ answer }) => answer.outcome !== "failed").map(({ edition }) => edition)));
    for (const { answer, statements, edition, calls } of batch) {
      store.answers.put([{ ...answer, edition: edition.number, calls }]);
      store.statements.put(statements.map((statement) => ({ ...statement, edition: edition.number })));
    }
  });
}
