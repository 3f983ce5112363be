import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, ReqfuseError } from "../../domain/errors.js";
import { CallFailure } from "../../domain/question.js";
import type { Call, Completion, Connect } from "../transport.js";
import { type Chat, type ChatItem, type Llama, type LlamaModule, loadLlamaModule } from "./llama-module.js";

/** Memory is set aside for the whole context, so a model's full length is used only when the user asks for it. */
const DEFAULT_CONTEXT = 32_768;
/** llama.cpp's. The library's own is 0, with which every run would be the same. */
const DEFAULT_TEMPERATURE = 0.8;
const SMALLEST_REPLY = 256;

/** Runs a GGUF file, or `hf:OWNER/REPOSITORY:QUANTISATION`. Nothing is downloaded or loaded before the first call. */
export const connect: Connect = async ({ model, env, folder, contextTokens }) => {
  const module = await loadLlamaModule();
  const path = model.startsWith("hf:") ? undefined : (pathsOf(model, folder).find(existsSync) ?? resolve(model));
  const trained = path ? await trainedContext(module, path) : undefined;
  const max = Math.min(contextTokens ?? DEFAULT_CONTEXT, trained ?? Number.POSITIVE_INFINITY);
  const maxThreads = Number(env.REQFUSE_THREADS) || undefined;
  let llama: Llama | undefined;
  let chat: Chat | undefined;
  let working: Promise<unknown> = Promise.resolve();

  async function load(signal: AbortSignal): Promise<[Llama, Chat]> {
    try {
      llama ??= await module.getLlama({ build: "never", skipDownload: true, logLevel: "error", maxThreads });
      if (!chat) {
        const modelPath =
          path ?? (await module.resolveModelFile(model, { cli: process.stdout.isTTY === true, signal }));
        const context = await (await llama.loadModel({ modelPath })).createContext({ contextSize: { max } });
        chat = new module.LlamaChat({ contextSequence: context.getSequence() });
      }
      return [llama, chat];
    } catch (cause) {
      throw new ReqfuseError(`it could not be loaded. Check its name, and the free memory: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  return {
    contextTokens: max,
    takesImages: false,
    send(call, signal) {
      // A model has one context, whatever concurrency the user asked for.
      const completion = working.then(async () => generate(...(await load(signal)), call, signal));
      working = completion.catch(() => {});
      return completion;
    },
    async close() {
      await working;
      await llama?.dispose();
    },
  };
};

/** A path in reqfuse.yaml is relative to the project, and one on the command line to the current folder. */
const pathsOf = (file: string, folder: string): string[] => [resolve(folder, file), resolve(file)];

async function trainedContext(module: LlamaModule, path: string): Promise<number | undefined> {
  const fix = "Name a GGUF file, or a model on the hub as local:hf:OWNER/REPOSITORY:Q4_K_M.";
  if (!existsSync(path)) throw new ReqfuseError(`${path} does not exist. ${fix}`);
  try {
    return (await module.readGgufFileInfo(path, { readTensorInfo: false })).architectureMetadata.context_length;
  } catch (cause) {
    throw new ReqfuseError(`${path} is not a GGUF model. ${fix}`, { cause });
  }
}

async function generate(llama: Llama, chat: Chat, call: Call, signal: AbortSignal): Promise<Completion> {
  const { temperature = DEFAULT_TEMPERATURE, maxOutputTokens = Number.POSITIVE_INFINITY } = call;
  const chatHistory: ChatItem[] = [
    { type: "system", text: call.system },
    { type: "user", text: call.user },
    { type: "model", response: [] },
  ];
  const { contextText } = chat.chatWrapper.generateContextState({ chatHistory });
  const inputTokens = contextText.tokenize(chat.model.tokenizer).length;
  const { contextSize, tokenMeter } = chat.sequence;
  // The library makes room by dropping text as it nears the end of the context, so the reply must stop short of it.
  const free = Math.floor(contextSize * 0.9) - inputTokens;
  if (free < SMALLEST_REPLY)
    throw new CallFailure("too-long", `${inputTokens} tokens, for a context of ${contextSize}`);

  const { usedInputTokens, usedOutputTokens } = tokenMeter;
  const { response, metadata } = await chat.generateResponse(chatHistory, {
    grammar: call.schema && (await llama.createGrammarForJsonSchema(withOneOf(call.schema))),
    temperature,
    seed: randomInt(2 ** 31),
    maxTokens: Math.min(maxOutputTokens, free),
    signal,
  });
  const cachedTokens = Math.max(0, inputTokens - (tokenMeter.usedInputTokens - usedInputTokens));
  return {
    text: response,
    finishReason: metadata.stopReason === "maxTokens" ? "length" : "stop",
    temperature,
    usage: { inputTokens, cachedTokens, outputTokens: tokenMeter.usedOutputTokens - usedOutputTokens },
  };
}

/** The library's grammars know `oneOf`, and not `anyOf`. */
const withOneOf = (schema: object): unknown => JSON.parse(JSON.stringify(schema).replaceAll('"anyOf":', '"oneOf":'));
