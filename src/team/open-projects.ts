import { HostedProject } from "./hosted-project.js";
import type { Server } from "./server.js";

interface Entry {
  project: HostedProject;
  users: number;
  idleAfter: number;
}

/** An open tab asks more often than this. */
const IDLE_MS = 60_000;

/** The projects that this server has in memory. One that nobody is using is closed, and then costs nothing. */
export class OpenProjects {
  readonly #server: Server;
  readonly #entries = new Map<string, Entry>();

  constructor(server: Server) {
    this.#server = server;
  }

  /** The project stays open for `keepMs` after the work. */
  async use<Result>(key: string, work: (project: HostedProject) => Promise<Result>, keepMs = IDLE_MS): Promise<Result> {
    const entry = this.#entries.get(key) ?? { project: new HostedProject(this.#server, key), users: 0, idleAfter: 0 };
    this.#entries.set(key, entry);
    entry.users++;
    try {
      return await work(entry.project);
    } finally {
      entry.users--;
      entry.idleAfter = Math.max(entry.idleAfter, Date.now() + keepMs);
      if (keepMs === 0) await this.closeIdle();
    }
  }

  async closeIdle(): Promise<void> {
    for (const [key, { project, users, idleAfter }] of this.#entries) {
      if (users > 0 || project.runner.working || idleAfter > Date.now()) continue;
      this.#entries.delete(key);
      await project.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#entries.values(), ({ project }) => project.close()));
    this.#entries.clear();
  }
}
