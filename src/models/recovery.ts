import { CallFailure } from "../domain/question.js";
import { type Credentials, quotable } from "./credentials.js";
import type { PoolEvent } from "./events.js";
import type { Fault, Setting } from "./faults.js";
import { describeOffer } from "./model-list.js";
import type { Lane, Turn } from "./scheduler.js";
import type { ModelSpec } from "./spec.js";
import type { Call } from "./transport.js";

/** Per question, by the kind of fault. A runaway call is slow and expensive, so it gets fewer. */
const MOST_ATTEMPTS = { brief: 8, runaway: 3 };
/** Pauses in a row, with no reply between them, before the model is given up. They add up to a few minutes. */
const MOST_PAUSES = 10;
const TRUSTED_PAUSES = 2;
/** When this many controls fail in a row, the fault is the server's and not one prompt's. */
const OUTAGE_CONTROLS = 5;
const LONGEST_WAIT_SECONDS = 15 * 60;

export const WITHOUT: Record<Setting, string> = {
  temperature: "it does not support a temperature, so its runs at different temperatures count as repeats",
  maxOutputTokens: "it does not support a limit on reply length, so none is sent",
  schema: "it does not support a response format, so the schema goes in the prompt",
  reasoningEffort: "it does not support this reasoning effort, so its default is used",
  cacheKey: "it does not support prompt cache markers, so none is sent",
  store: "it does not support the setting that forbids storing a request, so that is not sent",
};

interface Options {
  spec: ModelSpec;
  host: string;
  credentials: Credentials;
  lane: Lane;
  /** The first wait after a fault. All later ones are multiples of it. */
  backoffMs: number;
  emit(event: PoolEvent): void;
}

interface Attempt {
  call: Call;
  turn: Turn;
  control: string | undefined;
  /** The faults that count against this question. `Recovery` adds to it. */
  faults: Fault[];
}

/** What to do about each kind of fault, for one model. */
export class Recovery {
  /** Settings that this model has refused, and is not sent again. */
  readonly refused = new Set<Setting>();
  readonly #reported = new Set<string>();
  readonly #options: Options;
  readonly #failingControls = new Set<string | undefined>();
  #pauses = 0;
  #reached = false;

  constructor(options: Options) {
    this.#options = options;
  }

  succeeded(): void {
    this.#reached = true;
    this.#pauses = 0;
    this.#failingControls.clear();
    this.#options.lane.succeeded();
  }

  /** Returns the milliseconds to wait before the next attempt, or throws a `CallFailure` if there is to be none. */
  after(fault: Fault, attempt: Attempt): number {
    const { spec, host, credentials } = this.#options;
    const said = this.quote(fault.said);
    switch (fault.kind) {
      case "key":
        throw this.stop(
          `${host} refused access (${said}). Check ${credentials.signIn ? "your sign-in, and that it has access to this model" : credentials.variable}.`,
        );
      case "quota":
        throw this.stop(`the quota is used up (${said}). Add credit or wait for it to renew, then run again.`);
      case "region":
        throw this.stop(`${host} does not serve your location (${said}). Use another provider or region.`);
      case "not-found": {
        const offer = fault.offered?.length ? describeOffer(fault.offered, spec.model) : "";
        const listed = offer && `${quotable(offer, credentials.secrets, 1000)}. `;
        throw this.stop(`${host} does not offer this model (${said}). ${listed}${adviceOnMissing(spec, fault)}`);
      }
      case "images":
        throw new CallFailure("call", `${spec.name}: it does not accept images (${said}).`);
      case "certificate":
        throw this.stop(`the certificate of ${host} is not trusted (${said}). Name its CA in NODE_EXTRA_CA_CERTS.`);
      case "unusable":
        throw this.stop(said);
      case "unreachable":
        // A server that has answered before may only be restarting.
        if (this.#reached) return this.#pauseAll(fault, attempt, `cannot reach ${host} (${said})`);
        throw this.stop(`cannot reach ${host} (${said}). Start the server, or check the URL and HTTPS_PROXY.`);
      case "rate-limit":
        return this.#pauseAll(fault, attempt, `rate limit (${said})`);
      case "too-long":
        throw new CallFailure("too-long", `${spec.name}: the prompt does not fit its context (${said}).`);
      case "filtered":
        throw new CallFailure("call", `${spec.name}: a content filter blocked the call (${said}).`);
      case "setting":
      case "rejected":
        return this.#dropSetting(fault, attempt, said);
      case "server":
      case "lost":
      case "runaway":
        return this.#backOff(fault, attempt, said);
    }
  }

  /** Fails every call that is still to be sent. Those in flight are paid for, and are left to finish. */
  stop(why: string): CallFailure {
    const { spec, lane, emit } = this.#options;
    const failure = new CallFailure("model", `${spec.name}: ${why}`);
    if (lane.close(failure)) emit({ type: "stopped", model: spec.name, reason: failure.message });
    return failure;
  }

  /** Tells the user of a change to the model's settings, once. */
  reportChange(setting: string, reason: string): void {
    if (this.#reported.has(setting)) return;
    this.#reported.add(setting);
    this.#options.emit({ type: "adjusted", model: this.#options.spec.name, reason });
  }

  /** A server's or a model's words, made safe to show. */
  quote(said: string): string {
    return quotable(said, this.#options.credentials.secrets);
  }

  #dropSetting({ settings, limit }: Fault, { call }: Attempt, said: string): number {
    const { spec } = this.#options;
    // A limit of the wrong size is adjusted, not dropped.
    const setting = settings?.find((name) => call[name] !== undefined && !(limit && name === "maxOutputTokens"));
    if (!setting) throw new CallFailure("call", `${spec.name}: the call was refused (${said}).`);
    this.refused.add(setting);
    this.reportChange(setting, `${WITHOUT[setting]} (${said})`);
    return 0;
  }

  #backOff(fault: Fault, attempt: Attempt, said: string): number {
    const { spec, lane, backoffMs, emit } = this.#options;
    const attempts = attempt.faults.push(fault);
    const runaways = attempt.faults.filter(({ kind }) => kind === "runaway").length;
    if (fault.kind === "runaway") lane.slowDown(attempt.turn);
    this.#failingControls.add(attempt.control);
    if (fault.waitSeconds !== undefined || this.#failingControls.size >= OUTAGE_CONTROLS) {
      this.#pauseAll(fault, attempt, said);
    }
    if (attempts >= MOST_ATTEMPTS.brief || runaways >= MOST_ATTEMPTS.runaway) {
      throw new CallFailure("call", `${spec.name}: ${said}, after ${attempts} attempts.`);
    }
    emit({ type: "retrying", model: spec.name, reason: said });
    // The jitter keeps calls that failed together from coming back together.
    return backoffMs * 2 ** (attempts - 1) * (0.5 + Math.random() / 2);
  }

  #pauseAll({ waitSeconds }: Fault, { turn }: Attempt, reason: string): number {
    const { spec, lane, backoffMs, emit } = this.#options;
    const first = lane.slowDown(turn);
    if (first && ++this.#pauses > MOST_PAUSES) throw this.stop(`${reason}, repeatedly. Run again later.`);
    if (!first && waitSeconds === undefined) return 0;
    // A short wait that keeps proving too short must not use up the pauses in a moment.
    const trusted = waitSeconds !== undefined && this.#pauses <= TRUSTED_PAUSES;
    const seconds = Math.max(waitSeconds ?? 0, trusted ? 0 : (backoffMs * 2 ** this.#pauses) / 1000);
    if (seconds > LONGEST_WAIT_SECONDS) throw this.stop(`${reason}. Run again in ${Math.ceil(seconds / 60)} minutes.`);
    lane.pause(seconds * 1000);
    if (first) emit({ type: "waiting", model: spec.name, seconds, reason });
    return 0;
  }
}

function adviceOnMissing({ provider, model }: ModelSpec, { said }: Fault): string {
  if (provider === "ollama") return `Run: ollama pull ${model}`;
  if (/inference profile/i.test(said)) return `Name an inference profile, such as bedrock:global.${model}.`;
  return "Check the model's name, and the URL's path (often /v1).";
}
