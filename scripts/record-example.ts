// Saves the replies of a project, run from a copy of examples/clinic, as that example's recording.
import { writeFileSync } from "node:fs";
import { openStore } from "../src/store/local/open.js";

const store = await openStore(process.argv[2] ?? ".");
const place = ({ purpose, control, run }: { purpose: string; control?: string; run?: string }): string =>
  `${purpose} ${control} ${run}`;
const replies = (await store.replies.all()).sort((a, b) => place(a).localeCompare(place(b), "en"));
store.close();
writeFileSync(
  new URL("../examples/clinic/replies.jsonl", import.meta.url),
  replies.map((reply) => `${JSON.stringify(reply)}\n`).join(""),
);
