import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { ReqfuseError } from "../../domain/errors.js";

export type ChatItem = { type: "system" | "user"; text: string } | { type: "model"; response: string[] };

interface LlamaModel {
  tokenizer: unknown;
  createContext(options: { contextSize: { max: number } }): Promise<{ getSequence(): Sequence }>;
}

interface Sequence {
  contextSize: number;
  tokenMeter: { usedInputTokens: number; usedOutputTokens: number };
}

export interface Llama {
  loadModel(options: { modelPath: string }): Promise<LlamaModel>;
  createGrammarForJsonSchema(schema: unknown): Promise<unknown>;
  dispose(): Promise<void>;
}

export interface Chat {
  model: LlamaModel;
  sequence: Sequence;
  chatWrapper: {
    generateContextState(options: { chatHistory: ChatItem[] }): { contextText: { tokenize(by: unknown): number[] } };
  };
  generateResponse(
    history: ChatItem[],
    options: { grammar: unknown; temperature: number; seed: number; maxTokens: number; signal: AbortSignal },
  ): Promise<{ response: string; metadata: { stopReason: string } }>;
}

/** The part of node-llama-cpp that we use. Its own types come only with its 700 MB of binaries. */
export interface LlamaModule {
  getLlama(options: { build: "never"; skipDownload: true; logLevel: "error"; maxThreads?: number }): Promise<Llama>;
  resolveModelFile(uri: string, options: { cli: boolean; signal: AbortSignal }): Promise<string>;
  readGgufFileInfo(
    path: string,
    options: { readTensorInfo: false },
  ): Promise<{ architectureMetadata: { context_length?: number } }>;
  LlamaChat: new (options: { contextSequence: Sequence }) => Chat;
}

export async function loadLlamaModule(): Promise<LlamaModule> {
  let entry: string;
  try {
    // Unlike a bare import, this also looks in NODE_PATH, so that one copy can serve many installs.
    entry = createRequire(import.meta.url).resolve("node-llama-cpp");
  } catch (cause) {
    const fix = "npm install node-llama-cpp@3.21.1 (with -g, if reqfuse is installed globally)";
    throw new ReqfuseError(`local: models need a package that is not installed. Run: ${fix}`, { cause });
  }
  return import(pathToFileURL(entry).href);
}
