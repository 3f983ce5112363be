import { defineConfig } from "vitest/config";
import { NO_CLOUD_SIGN_IN } from "./test/support/mock-clouds.js";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "web/**/*.test.ts", "test/**/*.test.ts"],
    setupFiles: ["test/support/seed.ts", "test/support/config-home.ts"],
    env: NO_CLOUD_SIGN_IN,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
