import { serveWorkbench, type WorkbenchOptions } from "../server/serve.js";
import { print, warn } from "./output.js";

export interface WorkbenchFlags extends WorkbenchOptions {
  open: boolean;
}

/** Serves the workbench until Ctrl-C. A browser is opened only for a person at a terminal. */
export async function hostWorkbench({ open, ...options }: WorkbenchFlags): Promise<void> {
  const workbench = await serveWorkbench(options);
  const interrupted = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  warn("The workbench is at this address, until you press Ctrl-C:");
  print(workbench.url);
  if (open && process.stdout.isTTY) void openBrowser(workbench.launchUrl);
  await interrupted;
  await workbench.close();
}

async function openBrowser(url: string): Promise<void> {
  const apologise = (): void => warn("No browser could be opened. Open the address yourself.");
  const { default: open } = await import("open");
  await open(url).then((browser) => browser.once("error", apologise), apologise);
}
