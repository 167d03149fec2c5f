import { CountercheckError, invalidCheckFile } from '../lib/errors.js';
import { oneLine, truncate } from '../lib/text.js';
import type { Shard } from '../model/shard.js';
import type { Check } from './schema.js';

const MOST_JOBS = 64;

/** `label` names the flag or input that the number came from. */
export function parseJobs(text: string, label: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_JOBS) return Number(text);
  throw new CountercheckError(
    'invalid_jobs',
    `${label} must be a whole number from 1 to ${MOST_JOBS}, but is "${truncate(oneLine(text), 60)}".`,
  );
}

/** As many jobs as a matrix of GitHub's can have. */
export const MOST_SHARDS = 256;
// `${shard}` is the shell's own variable.
const [INDEX, COUNT] = [/(?<!\$)\{shard\}/g, /(?<!\$)\{shards\}/g];
const WHOLE: Shard = { index: 1, count: 1 };

/** `label` names the flag or input that the text came from. */
export function parseShard(text: string, label: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\s*\/\s*(\d+)$/.exec(text.trim())?.map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new CountercheckError(
    'invalid_shard',
    `${label} must be K/N, as in 2/4, with K from 1 to N and N at most ${MOST_SHARDS}, but is "${truncate(oneLine(text), 60)}".`,
  );
}

const countPlaceholders = ({ run }: Check): number =>
  [INDEX, COUNT].filter((placeholder) => run.search(placeholder) >= 0).length;

/** A golden file or a budget speaks of a whole run, so such a check stays in one piece. */
export function canBeSliced(check: Check): boolean {
  return countPlaceholders(check) === 2 && !check.golden && !check.budget;
}

/** With `{shard}` alone, no value would make the command run all of its tests. */
export function assertShardable(check: Check): void {
  if (countPlaceholders(check) !== 1) return;
  throw invalidCheckFile(
    `Check "${check.name}" has only one of {shard} and {shards}. Use both, as in --shard={shard}/{shards}.`,
  );
}

export function sliceOf(check: Check, { index, count }: Shard): Check {
  if (countPlaceholders(check) < 2) return check;
  const fill = (text: string): string => text.replace(INDEX, `${index}`).replace(COUNT, `${count}`);
  const { run, report } = check;
  return { ...check, run: fill(run), ...(report !== undefined && { report: fill(report) }) };
}

/** The check as one run of all its tests, which may take as long as `count` slices. */
export function wholeOf(check: Check, count: number): Check {
  const whole = sliceOf(check, WHOLE);
  return canBeSliced(check) ? { ...whole, timeout_secs: check.timeout_secs * count } : whole;
}
