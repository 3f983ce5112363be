import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// Consent is kept in the user's configuration folder, so each test file is given one of its own.
const folder = mkdtempSync(join(tmpdir(), "reqfuse-config-"));
process.env.XDG_CONFIG_HOME = folder;
afterAll(() => rmSync(folder, { recursive: true, force: true }));
