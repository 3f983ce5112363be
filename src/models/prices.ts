import { calcPrice, type PriceCalculation, type Usage as PricedUsage } from "@pydantic/genai-prices";
import { PROVIDERS } from "./providers.js";
import type { ModelSpec } from "./spec.js";
import type { BilledUsage } from "./transport.js";

/** US dollars per million tokens. */
export interface Price {
  input: number;
  /** Defaults to `input`. */
  cachedInput?: number;
  /** Defaults to a quarter more than `input`, as Anthropic and OpenAI charge. Only some providers report writes. */
  cacheWrite?: number;
  output: number;
}

/** In US dollars, or null when the price is unknown. The user's price wins over the list's. */
export function costOf(spec: ModelSpec, usage: BilledUsage, price?: Price): number | null {
  const { inputTokens, outputTokens } = usage;
  const cached = Math.min(usage.cachedTokens, inputTokens);
  const written = Math.min(usage.cacheWriteTokens ?? 0, inputTokens - cached);
  if (price) {
    const { input, cachedInput = input, cacheWrite = input * 1.25, output } = price;
    const fresh = inputTokens - cached - written;
    return (fresh * input + cached * cachedInput + written * cacheWrite + outputTokens * output) / 1e6;
  }
  if (PROVIDERS[spec.provider].onOwnHardware) return 0;
  const listing = listed(spec, {
    input_tokens: inputTokens,
    cache_read_tokens: cached,
    cache_write_tokens: written,
    output_tokens: outputTokens,
  });
  // The list has entries with no prices in them, which it would add up to zero.
  return listing?.model_price.input_mtok === undefined ? null : listing.total_price;
}

/** The most tokens that prompt and reply may have together, where the list knows it. */
export const contextTokensOf = (spec: ModelSpec): number | undefined => listed(spec, {})?.model.context_window;

/** Reads the data that is bundled with the package, which fetches nothing unless it is told to. */
function listed(spec: ModelSpec, usage: PricedUsage): PriceCalculation | null {
  const providerId = PROVIDERS[spec.provider].account?.priceList;
  if (providerId) return calcPrice(usage, spec.model.replace(/^arn:.*\//, ""), { providerId });
  return spec.url?.startsWith("https:") ? calcPrice(usage, spec.model, { providerApiUrl: spec.url }) : null;
}
