import { join } from "node:path";
import { digest } from "../../domain/digest.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Settings, StoredDescription } from "../../domain/records.js";
import { formatList } from "../../domain/wording.js";
import type { Store } from "../../store/store.js";
import type { ConsentOptions } from "../consent/consent.js";
import type { Uses } from "../consent/wanted.js";
import { readSystem, setDescription } from "../description/read-system.js";
import { stampFiles, stampOf } from "../description/stamp.js";
import { CONFIG_FILE } from "./layout.js";

/**
 * Edits to `reqfuse.yaml` and to the description that the store does not have yet. They are held in memory, so that a
 * requirement shows as stale as soon as its passage changes, and yet reading writes nothing.
 */
export class SourceEdits {
  /** Set while the description's files are unavailable, which leaves the project's own copy in use. */
  note: string | undefined;
  readonly #store: Store;
  readonly #folder: string;
  readonly #consent: ConsentOptions;
  #settings: Settings | undefined;
  #description: StoredDescription | undefined;
  /**
   * The stamps that the store had when the files were read. A different stamp means that another program has read them
   * since.
   */
  readonly #outdated = new Set<string | undefined>();

  constructor(store: Store, folder: string, { trust, consent }: ConsentOptions) {
    this.#consent = { trust, consent };
    this.#store = store;
    this.#folder = folder;
  }

  /** Costs a few `stat` calls when nothing has changed. The result's stamp differs when something has. */
  async read(): Promise<Settings> {
    const [store, folder] = [this.#store, this.#folder];
    const stamp = stampOf([join(folder, CONFIG_FILE)]);
    const stored = { settings: store.fact("settings"), description: store.fact("description") };
    const settings =
      [stored.settings, this.#settings].find((each) => each?.stamp === stamp) ?? (await this.#parse(stamp));

    const { system } = settings;
    let [description, note]: [StoredDescription?, string?] = [this.#description];
    try {
      if (system.length > 0) {
        const stampNow = await stampFiles(folder, system);
        const kept = [store.description(), description].find((each) => each && each.stamp === stampNow(each));
        description = kept ?? (await this.#readSystem(system));
      }
    } catch (error) {
      if (!(error instanceof ReqfuseError) || error.code === "failed") throw error;
      note = `The description's files could not be checked for edits, so the stored copy is used. ${error.message}`;
    }
    const weightsRefused = settings.weights && (await this.#refusal({ weights: settings.weights }));
    if (weightsRefused)
      note = [note, `The queue is ranked without its weights file. ${weightsRefused.message}`]
        .filter(Boolean)
        .join(" ");
    this.#outdated.add(stored.settings?.stamp).add(stored.description?.stamp);
    [this.#settings, this.#description, this.note] = [settings, description, note];
    const weights = weightsRefused ? undefined : settings.weights;
    return { ...settings, weights, stamp: digest(stamp, description?.stamp, weights) };
  }

  /** Puts the edits in the store, provisionally. */
  stage(): void {
    const [store, settings, description] = [this.#store, this.#settings, this.#description];
    const replaces = (edit: { stamp: string }, stored?: { stamp: string }): boolean =>
      edit.stamp !== stored?.stamp && this.#outdated.has(stored?.stamp);
    if (settings && replaces(settings, store.fact("settings"))) store.setFact("settings", settings);
    if (description && replaces(description, store.fact("description"))) setDescription(store, description);
  }

  async #readSystem(system: string[]): Promise<StoredDescription> {
    const refusal = await this.#refusal({ system });
    if (refusal) throw refusal;
    return readSystem(this.#folder, system, this.#store);
  }

  /** A file outside the project is read only with consent, since `reqfuse.yaml` may be someone else's. */
  async #refusal(uses: Uses): Promise<ReqfuseError | undefined> {
    const { checkConsent } = await import("../consent/consent.js");
    const { refused } = await checkConsent(uses, { ...this.#consent, project: this.#folder, dryRun: true });
    if (refused.length === 0) return undefined;
    const files = formatList(refused.map(({ target }) => target));
    return new ReqfuseError(
      `Reading ${files}, outside the project, needs your consent. A run or its estimate asks for it.`,
    );
  }

  async #parse(stamp: string): Promise<Settings> {
    const { readConfig } = await import("./file.js");
    const { system = [], parameters = {}, method, weights } = await readConfig(this.#folder);
    return { system, parameters, method, weights, stamp };
  }
}
