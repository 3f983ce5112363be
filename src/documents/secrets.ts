import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import { memoize } from "../domain/collections.js";
import type { Secret } from "../domain/description.js";
import { digest } from "../domain/digest.js";
import type { FileReading } from "./read-file.js";

// Secretlint's profiler has no switch. It keeps the marks of every scan for good, and searches them all at each new one.
secretLintProfiler.mark = () => {};

const RULES = [
  {
    id: creator.meta.id,
    rule: creator,
    rules: [{ id: "@secretlint/secretlint-rule-filter-comments", disabled: true }],
  },
];

// Secretlint knows keys and tokens by their form. A password has none, so it is known by what it is called.
const PASSWORD =
  /(?:passw(?:or)?d|secret|api[_-]?key|(?:secret|access)[_-]key)["']? ?[:=] ?["']?(?=[^\s"']{0,99}\d)(?=[^\s"']{0,99}[a-z])([\w!@#%^&*+/=-]{7,100})(?=["'\s,;.]|$)/gi;
const PASSWORD_FILE = /(^|\/)(\.env(\.\w+)?|(passwords?|credentials|secrets?)\.(txt|csv|json|ya?ml))$/i;

/** More would tell the user nothing new. */
const MOST_PER_FILE = 50;

interface Scanned {
  file: Pick<FileReading["file"], "name" | "path" | "realPath">;
  blocks: { text: string }[];
  neighbours: { read: Iterable<string> };
}

/** What looks like a secret in the text that would be sent. */
export async function secretsIn({ file, blocks, neighbours }: Scanned): Promise<Secret[]> {
  const content = blocks.map(({ text }) => text).join("\n");
  const { messages } = await lintSource({
    source: { content, filePath: file.name, ext: ".txt", contentType: "text" },
    options: { config: { rules: RULES }, maskSecrets: true, noPhysicFilePath: true },
  });
  const known = messages.map(({ ruleId, range: [start, end] }) => ({
    kind: kindOf(ruleId),
    start,
    text: content.slice(start, end),
  }));
  const passwords = Array.from(content.matchAll(PASSWORD), ({ index, 1: text = "" }) => ({
    kind: "a password or key",
    start: index,
    text,
  }));
  const found = [
    ...known,
    ...passwords.slice(0, MOST_PER_FILE).filter(({ text }) => !known.some((one) => one.text.includes(text))),
  ];
  if (found.length === 0 && content && PASSWORD_FILE.test(file.name))
    found.push({ kind: "a file of passwords", start: 0, text: content });

  const sourceOf = memoize((path: string) => readFile(path).catch(() => Buffer.alloc(0)));
  const secrets = found.slice(0, MOST_PER_FILE).map(async ({ kind, start, text }): Promise<Secret> => {
    const id = digest(text).slice(0, 8);
    for (const path of [file.realPath, ...neighbours.read]) {
      const source = await sourceOf(path);
      const at = source.indexOf(text.trim().split("\n", 1)[0] ?? "");
      if (at < 0 || !isUtf8(source.subarray(0, at))) continue;
      const name =
        path === file.realPath ? file.path : join(dirname(file.path), relative(dirname(file.realPath), path));
      return { id, kind, file: name, line: lineAt(source.toString("latin1"), at) };
    }
    return { id, kind, file: file.path, line: lineAt(content, start) };
  });
  return Promise.all(secrets);
}

const lineAt = (text: string, index: number): number => text.slice(0, index).split("\n").length;

function kindOf(rule: string): string {
  const name = rule.replace(/.*secretlint-rule-/, "");
  if (name === "privatekey") return "a private key";
  return /basicauth|database/.test(name) ? "a password in a URL" : `a key for ${name}`;
}
