import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

/** The font's licence must travel with it, and Vite gathers only those of scripts. */
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    const source = readFileSync(createRequire(import.meta.url).resolve("@fontsource-variable/inter/LICENSE"));
    this.emitFile({ type: "asset", fileName: "font-licence.txt", source });
  },
};

export default defineConfig({
  logLevel: "warn",
  plugins: [fontLicence],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The page's policy forbids data: URLs.
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
    // "use client" means nothing in a page that is never rendered on a server.
    rolldownOptions: {
      input: ["index.html", "team/index.html"].map((page) => fileURLToPath(new URL(page, import.meta.url))),
      onLog: (level, log, print) => log.code !== "MODULE_LEVEL_DIRECTIVE" && print(level, log),
    },
  },
});
