import { CallFailure, type Reply } from "../domain/question.js";
import type { Pool, PoolOptions } from "./pool.js";
import { questionKey } from "./question-key.js";
import { readReply } from "./read-reply.js";
import { parseSpec } from "./spec.js";

/** Models that answer from recorded replies alone, and so can reach no endpoint. */
export function createReplayPool(recorded: Reply[], { ledger, onEvent }: PoolOptions): Pool {
  const replies = new Map(recorded.map((reply) => [reply.key, reply]));
  return {
    async open({ spec }) {
      const { name } = typeof spec === "string" ? parseSpec(spec) : spec;
      return {
        name,
        contextTokens: undefined,
        async ask(question) {
          const reply = replies.get(questionKey(name, question));
          const answer = reply && readReply(reply.text, question.schema);
          if (!reply || answer === undefined) throw new CallFailure("call", "No reply to this prompt was recorded.");
          if ((await ledger.replies(reply.key)).length === 0) await ledger.record(reply);
          onEvent?.({ type: "reply", model: name, reply, replayed: false });
          return answer;
        },
      };
    },
    async close() {},
  };
}
