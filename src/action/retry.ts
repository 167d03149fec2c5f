import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { errorMessage } from '../lib/errors.js';

const MOST_ATTEMPTS = 3;
const LONGEST_WAIT_SECONDS = 60;

const failure = z.object({
  status: z.number(),
  response: z.object({ headers: z.record(z.string(), z.unknown()) }).optional(),
});

/** Repeats a request that met a server fault or a rate limit, if the wait is short enough. */
export async function retrying<T>(request: (attempt: number) => T | Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request(attempt);
    } catch (error) {
      const seconds = attempt < MOST_ATTEMPTS ? secondsToWait(error, attempt) : null;
      if (seconds === null || seconds > LONGEST_WAIT_SECONDS) throw error;
      await sleep(seconds * 1000);
    }
  }
}

/** GitHub answers too many requests with 403 as well as 429. */
export function isRateLimited(error: unknown): boolean {
  const { status, response } = failure.safeParse(error).data ?? {};
  if (status !== 403) return status === 429;
  return response?.headers['retry-after'] !== undefined || /rate limit/i.test(errorMessage(error));
}

/** Returns null if a retry cannot help. Octokit reports a broken connection as a 500. */
function secondsToWait(error: unknown, attempt: number): number | null {
  const { status = 0, response } = failure.safeParse(error).data ?? {};
  const isLimited = isRateLimited(error);
  if (status < 500 && !isLimited) return null;
  const headers = response?.headers ?? {};
  const asked = Number(headers['retry-after']);
  if (asked >= 0) return asked;
  if (!isLimited) return attempt ** 2;
  const untilReset = Number(headers['x-ratelimit-reset']) - Date.now() / 1000;
  const isSpent = headers['x-ratelimit-remaining'] === '0' && !Number.isNaN(untilReset);
  // GitHub asks for a minute's pause when it names no time.
  return isSpent ? Math.max(1, untilReset) : 60;
}
