import { calcPrice } from '@pydantic/genai-prices';
import type { Request } from './format.js';

/** The price library cannot tell the provider of Bedrock's `us.anthropic.claude-…` by itself. */
const providerOf = (model: string): { providerId?: string } =>
  /(^|\.)anthropic\./.test(model) ? { providerId: 'aws' } : {};

function priceOf(request: Request): number | undefined {
  const { model, time, input, output, cacheRead, cacheWrite, longCacheWrite } = request;
  const written = cacheWrite + longCacheWrite;
  const usage = {
    input_tokens: input + cacheRead + written,
    output_tokens: output,
    cache_read_tokens: cacheRead,
    cache_write_tokens: written,
    cache_write_5m_tokens: cacheWrite,
    cache_write_1h_tokens: longCacheWrite,
  };
  const timestamp = time ? new Date(time) : new Date();
  try {
    return calcPrice(usage, model, { ...providerOf(model), timestamp })?.total_price;
  } catch {
    return undefined;
  }
}

/** Prices each request separately, since long requests have a higher price per token. */
export function estimate(requests: Iterable<Request>): { usd: number } | { unknownModel: string } {
  let usd = 0;
  let last: { key: string; price: number | undefined } | undefined;
  for (const request of requests) {
    const key = Object.values(request).join();
    if (key !== last?.key) last = { key, price: priceOf(request) };
    if (!last.price) return { unknownModel: request.model };
    usd += last.price;
  }
  return { usd };
}
