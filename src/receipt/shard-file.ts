import { createHmac } from 'node:crypto';
import * as z from 'zod';
import { MOST_SHARDS } from '../config/shards.js';
import { CountercheckError } from '../lib/errors.js';
import { isTooDeep, parseObject, TOO_DEEP } from '../lib/json.js';
import { decodeText } from '../lib/text.js';
import type { ShardResult } from '../model/shard.js';
import type { SigningKey } from './keys.js';

/** A shard's file is read only by the release that wrote it, so it is no lasting format. */
const SHARD_SCHEMA = 'countercheck.shard/v1';
export const SHARD_LIMIT_MIB = 128;

const resultSchema = z.lazy(() => {
  const [place, text] = [z.int().min(1).max(MOST_SHARDS), z.string().nullable()];
  return z.object({
    shard: z.object({ index: place, count: place }).refine(({ index, count }) => index <= count),
    asked: z.object({
      base: z.string(),
      claim: text,
      agent: z.object({ name: text, model: text }),
      cost: z.looseObject({ usd: z.number(), source: z.string() }).nullable(),
      requireClean: z.boolean(),
    }),
    subject: z.record(z.string(), z.string()),
    runs: z.record(z.string(), z.unknown()),
    caught: z.array(z.string()),
  });
});

/** Without a key, anyone can make a seal, and it shows only that the file was not simply edited. */
function sealOf(content: object, key: SigningKey | undefined): string {
  return createHmac('sha256', key?.secret ?? '')
    .update(JSON.stringify(content))
    .digest('hex');
}

export function serializeShard(result: ShardResult, key: SigningKey | undefined): string {
  const content = { schema: SHARD_SCHEMA, keyed: key !== undefined, ...result };
  return `${JSON.stringify({ ...content, seal: sealOf(content, key) })}\n`;
}

/** `label` names the file in errors. */
export function openShard(
  bytes: Uint8Array,
  label: string,
  key: SigningKey | undefined,
): ShardResult {
  const refuse = (problem: string): CountercheckError =>
    new CountercheckError('bad_shard', `${label} ${problem}`);
  const { seal, ...content } = parseObject(decodeText(bytes));
  if (content.schema !== SHARD_SCHEMA) {
    throw refuse("is not a shard's result, or is cut off. Use only what `verify --shard` wrote.");
  }
  if (isTooDeep(content)) throw refuse(`${TOO_DEEP}, so no shard wrote it. Run that shard again.`);
  if (content.keyed !== (key !== undefined)) {
    const how = key ? 'without a signing key' : 'with a signing key';
    throw refuse(`was sealed ${how}. Give the same key, or none, to every shard and to gather.`);
  }
  const parsed = seal === sealOf(content, key) && resultSchema.safeParse(content).data;
  if (parsed) return parsed;
  const cause = `was edited after it was sealed${key ? ', or was sealed with another key' : ''}`;
  throw refuse(`${cause}. Run that shard again.`);
}
