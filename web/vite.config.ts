import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The page's policy forbids data: URLs.
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
    // "use client" means nothing in a page that is never rendered on a server.
    rolldownOptions: { onLog: (level, log, print) => log.code !== "MODULE_LEVEL_DIRECTIVE" && print(level, log) },
  },
});
