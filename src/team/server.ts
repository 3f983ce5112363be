import type { Logger } from "pino";
import type { Environment } from "../models/transport.js";
import type { SharedDatabase } from "../store/database.js";

/** What all parts of one running server share. */
export interface Server {
  database: SharedDatabase;
  /** The only source of keys. */
  env: Environment;
  /** Where its working copies are. */
  workFolder: string;
  /** The most bytes of files that one project may keep. */
  quota: number;
  log: Logger;
  /** Aborts when it begins to shut down. */
  closing: AbortSignal;
}
