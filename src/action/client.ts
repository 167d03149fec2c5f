import { setTimeout as sleep } from 'node:timers/promises';
import { getOctokit } from '@actions/github';
import * as z from 'zod';
import { errorMessage } from '../lib/errors.js';
import type { Environment } from '../lib/host.js';
import { oneLine, truncate } from '../lib/text.js';
import type { WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';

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

/** What GitHub answered. It is empty if the error came from what was done with an answer. */
function failureOf(error: unknown): Partial<z.infer<typeof failure>> {
  return failure.safeParse(error).data ?? {};
}

/** GitHub answers too many requests with 403 as well as 429. */
function isRateLimited(error: unknown): boolean {
  const { status, response } = failureOf(error);
  if (status !== 403) return status === 429;
  return response?.headers['retry-after'] !== undefined || /rate limit/i.test(errorMessage(error));
}

/** Returns null if a retry cannot help. Octokit reports a broken connection as a 500. */
function secondsToWait(error: unknown, attempt: number): number | null {
  const { status = 0, response } = failureOf(error);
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

export type Client = ReturnType<typeof getOctokit>;

/** One run of the Action's step. */
export interface Context {
  readonly env: Environment;
  readonly event: WorkflowEvent;
  readonly inputs: Inputs;
  readonly client: Client;
  /** Every request names the repository so. */
  readonly repo: { readonly owner: string; readonly repo: string };
  readonly secrets: readonly string[];
}

const REQUEST_TIMEOUT_MS = 30_000;

/** Without a token it is each request that fails, since the verdict needs none. */
export function createClient(baseUrl: string, token: string): Client {
  const client = getOctokit(token || 'none', { baseUrl });
  client.hook.before('request', (options) => {
    if (!token) throw new Error('the `github-token` input is empty');
    options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
  });
  // Only reads are retried here, because only the caller knows whether a write is safe to repeat.
  client.hook.wrap('request', (request, options) =>
    options.method === 'GET' ? retrying(() => request(options)) : request(options),
  );
  return client;
}

/** Whether the token lacks a permission. */
export function isForbidden(error: unknown): boolean {
  return [403, 404].includes(failureOf(error).status ?? 0) && !isRateLimited(error);
}

/** What to do about a failed request. An outage and a bad token can look alike, so both name the permission. */
export function remedy(error: unknown, permission: `${string}: ${'read' | 'write'}`): string {
  return isForbidden(error)
    ? `Give the job's token \`${permission}\`.`
    : `Re-run the job, and if that fails too, check that its token is valid and has \`${permission}\`.`;
}

/** An error's message as one short line. A service may answer with a whole HTML page. */
export function shortMessage(error: unknown): string {
  return truncate(oneLine(errorMessage(error)), 200);
}

/** The remedy for an artifact that could not be read, which is `otherwise` unless a request failed. */
export function artifactRemedy(error: unknown, otherwise = ''): string {
  return failureOf(error).status === undefined ? otherwise : remedy(error, 'actions: read');
}
