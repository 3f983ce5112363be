import { AsyncLocalStorage } from "node:async_hooks";
import { Hono } from "hono";
import { Project } from "../app/project/project.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Role } from "../domain/roles.js";
import { isWithin } from "../files/real-path.js";
import { inSandbox, type Sandbox } from "../files/sandbox.js";
import { Feed } from "../server/feed.js";
import { createApi } from "../server/routes.js";
import { hostAt } from "../store/hosted.js";
import { Store } from "../store/store.js";
import { authorizeDecision, type Decider } from "./authorize.js";
import type { Caller } from "./credentials.js";
import type { ProjectHead } from "./projects.js";
import type { Server } from "./server.js";
import { type ProjectSettings, readSettings } from "./settings.js";
import { SharedRunner } from "./shared-runner.js";
import { WorkingCopy } from "./working-copy.js";

/** Whose request is being served. With nobody, nothing can be decided. */
const deciders = new AsyncLocalStorage<Decider | undefined>();

/** A project of the team's database, open on this server. To the use cases and the workbench's routes it is a folder. */
export class HostedProject {
  readonly key: string;
  readonly files: WorkingCopy;
  readonly runner: SharedRunner;
  readonly #server: Server;
  readonly #unhost: () => void;
  #store: Promise<Store> | undefined;
  #project: Promise<Project> | undefined;
  #settings: { revision: number; loaded: Promise<ProjectSettings> } | undefined;
  #routes: Hono | undefined;

  constructor(server: Server, key: string) {
    this.key = key;
    this.#server = server;
    this.files = new WorkingCopy(server, key);
    this.runner = new SharedRunner(server, key, this.files);
    this.#unhost = hostAt(this.files.folder, {
      open: () => this.#openStore(),
      lock: () => this.#lock(),
      deleteUploads: (names) => this.files.deleteUploads((path) => names.some((name) => path.endsWith(`/${name}`))),
    });
  }

  /** Catches up with the database, and runs the work in the project's sandbox. */
  async enter<Result>(
    head: ProjectHead,
    member: { caller: Caller; role: Role } | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    // A project that was deleted and brought back may have the same version by chance, but not the same revision.
    const isRevised = this.#settings?.revision !== head.revision;
    const [store, settings] = await Promise.all([this.#sharedStore(), this.#settingsAt(head.revision)]);
    if (isRevised || store.storedVersion !== head.version) await store.catchUp();
    this.runner.state = head.run ? JSON.parse(head.run) : null;
    const { account, credential } = member?.caller ?? {};
    const sandbox: Sandbox = {
      mayRead: (path) => isWithin(path, this.files.folder),
      models: settings.models,
      get budget() {
        return settings.budget === null ? undefined : Math.max(0, settings.budget - store.replies.spending().dollars);
      },
      signer: account && { by: account.name, actor: { kind: credential?.agent ? "agent" : "person", id: account.id } },
    };
    const decider = member && { account: member.caller.account, role: member.role, settings };
    return inSandbox(sandbox, () => deciders.run(decider, work));
  }

  project(): Promise<Project> {
    this.#project ??= this.#sharedStore()
      .then((store) => Project.over(store, this.files.folder))
      .catch((error) => {
        this.#project = undefined;
        throw error;
      });
    return this.#project;
  }

  /** Answers a request with the routes of `reqfuse review`. Call it inside `enter`. */
  async fetch(request: Request): Promise<Response> {
    this.#routes ??= this.#createRoutes(await this.#sharedStore());
    return this.#routes.fetch(request);
  }

  async close(): Promise<void> {
    await this.runner.working;
    this.#unhost();
    this.files.remove();
  }

  #createRoutes(store: Store): Hono {
    const base = `/api/projects/${this.key}`;
    const workspace = {
      folder: this.files.folder,
      isOpen: true,
      project: () => this.project(),
      get hasProject() {
        return store.storedVersion > 1 || store.proposals.all().length + store.controls.all().length > 0;
      },
    };
    const services = { workspace, runner: this.runner, feed: new Feed(), env: this.#server.env };
    // The report is drawn again when it is opened, since another server may get that request.
    return new Hono().route(base, createApi(services, { issue: () => `${base}/report` })).onError((error) => {
      throw error;
    });
  }

  #sharedStore(): Promise<Store> {
    this.#store ??= this.#openStore().catch((error) => {
      this.#store = undefined;
      throw error;
    });
    return this.#store;
  }

  async #openStore(): Promise<Store> {
    const { database } = this.#server;
    const store: Store = await Store.open(database, this.key, {
      sharesDatabase: true,
      checkDecision: (decision, log) => authorizeDecision(deciders.getStore(), decision, { log, store }),
      onCommit: () => void database.notify(this.key).catch(() => {}),
    });
    return store;
  }

  #settingsAt(revision: number): Promise<ProjectSettings> {
    if (this.#settings?.revision !== revision) {
      const loaded = this.files.load().then(() => readSettings(this.#server.database, this.key));
      this.#settings = { revision, loaded };
      loaded.catch(() => {
        this.#settings = undefined;
      });
    }
    return this.#settings.loaded;
  }

  async #lock(): Promise<() => Promise<void>> {
    const lock = await this.#server.database.tryLock(`work ${this.key}`);
    if (!lock)
      throw new ReqfuseError("Another run or import is in progress. Wait for it, or stop it first.", {
        code: "conflict",
      });
    // The last holder may have changed the settings, or spent some of the budget.
    await Promise.all([this.files.load(), this.#sharedStore().then((store) => store.catchUp())]).catch((error) =>
      lock.release().then(() => Promise.reject(error)),
    );
    return () => this.files.save().finally(lock.release);
  }
}
