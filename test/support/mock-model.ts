import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { JSONSchema7 } from "@ai-sdk/provider";
import { roughTokens } from "../../src/domain/question.js";
import { plausibleAnswer } from "./mock-answer.js";
import { respond, serve } from "./mock-server.js";

interface ContentPart {
  text?: string;
  image_url?: { url: string };
}

interface ChatBody {
  model: string;
  messages: { role: string; content: string | ContentPart[] }[];
  temperature?: number;
  max_tokens?: number;
  response_format?: { json_schema?: { schema: JSONSchema7 } };
}

export interface MockRequest {
  /** Counts from 0, in order of arrival. */
  index: number;
  model: string;
  /** The system message. */
  prefix: string;
  /** The user message. */
  prompt: string;
  /** As data URLs. */
  images: string[];
  /** From the response format or, failing that, from the end of the prompt. */
  schema: JSONSchema7 | undefined;
  headers: IncomingHttpHeaders;
  body: ChatBody;
}

/** `answer` is sent as JSON, and `text` as it is. With neither, the mock gives a plausible answer. */
export type MockResponse =
  | { answer?: unknown; text?: string; finishReason?: string; inputTokens?: number; outputTokens?: number }
  | { status: number; error?: string | object; headers?: Record<string, string> }
  | "drop"
  | "hang"
  | undefined;

export interface MockOptions {
  handler?(request: MockRequest): MockResponse | Promise<MockResponse>;
  latencyMs?: number;
  /** Turn off for thousands of calls. */
  keepRequests?: boolean;
}

interface MockModel {
  url: string;
  /** `compatible:NAME@URL` */
  spec(name?: string): string;
  requests: MockRequest[];
  /** The most calls that were open at once. */
  readonly peak: number;
  /** The calls that are out now. */
  readonly open: number;
  close(): Promise<void>;
}

/** A chat-completions server on a free local port. In a test, follow it with `onTestFinished(mock.close)`. */
export async function startMockModel({
  handler,
  latencyMs,
  keepRequests = true,
}: MockOptions = {}): Promise<MockModel> {
  const requests: MockRequest[] = [];
  const load = { count: 0, open: 0, peak: 0 };
  const server = await serve(async (incoming, response) => {
    if (incoming.url === "/v1/models") return respond(response, 200, { data: [{ id: "other" }, { id: "mock-large" }] });
    if (incoming.url !== "/v1/chat/completions") return respond(response, 404, { error: { message: "Not found" } });
    const request = requestOf((await json(incoming)) as ChatBody, incoming.headers, load.count++);
    if (keepRequests) requests.push(request);
    load.peak = Math.max(load.peak, ++load.open);
    const [scripted] = await Promise.all([handler?.(request), latencyMs && sleep(latencyMs)]);
    if (scripted === "hang") return response.once("close", () => load.open--);
    load.open--;
    return scripted === "drop" ? response.destroy() : reply(response, request, scripted ?? {});
  });
  const url = `${server.origin}/v1`;
  return {
    url,
    spec: (name = "mock") => `compatible:${name}@${url}`,
    requests,
    get peak() {
      return load.peak;
    },
    get open() {
      return load.open;
    },
    close: server.close,
  };
}

function requestOf(body: ChatBody, headers: IncomingHttpHeaders, index: number): MockRequest {
  const parts = (role: string): ContentPart[] => {
    const content = body.messages.find((message) => message.role === role)?.content ?? "";
    return typeof content === "string" ? [{ text: content }] : content;
  };
  const said = (role: string) =>
    parts(role)
      .map(({ text = "" }) => text)
      .join("");
  const images = parts("user").flatMap(({ image_url }) => image_url?.url ?? []);
  const prompt = said("user");
  const schema = body.response_format?.json_schema?.schema ?? schemaSpeltOutIn(prompt);
  return { index, model: body.model, prefix: said("system"), prompt, images, schema, headers, body };
}

function schemaSpeltOutIn(prompt: string): JSONSchema7 | undefined {
  const spelt = /JSON Schema:\n(.*)$/.exec(prompt)?.[1];
  return spelt ? JSON.parse(spelt) : undefined;
}

function reply(response: ServerResponse, request: MockRequest, scripted: Extract<MockResponse, object>): void {
  if ("status" in scripted) {
    const { status, error = "Mock failure", headers } = scripted;
    respond(response, status, { error: typeof error === "string" ? { message: error } : error }, headers);
    return;
  }
  const content = scripted.text ?? JSON.stringify(scripted.answer ?? plausibleAnswer(request));
  respond(response, 200, {
    id: `mock-${request.index}`,
    model: request.model,
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: scripted.finishReason ?? "stop" }],
    usage: {
      prompt_tokens: scripted.inputTokens ?? roughTokens(request.prefix) + roughTokens(request.prompt),
      completion_tokens: scripted.outputTokens ?? roughTokens(content),
    },
  });
}
