import { getOctokit } from '@actions/github';
import * as z from 'zod';
import { errorMessage } from '../lib/errors.js';
import { oneLine, truncate } from '../lib/text.js';
import type { WorkflowEvent } from './event.js';
import { isRateLimited, retrying } from './retry.js';

export type Client = ReturnType<typeof getOctokit>;

const REQUEST_TIMEOUT_MS = 30_000;

export function createClient(event: WorkflowEvent, token: string): Client {
  if (!token) throw new Error('the `github-token` input is empty');
  const client = getOctokit(token, { baseUrl: event.apiUrl });
  client.hook.before('request', (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
  });
  // Only reads are retried here, because only the caller knows whether a write is safe to repeat.
  client.hook.wrap('request', (request, options) =>
    options.method === 'GET' ? retrying(() => request(options)) : request(options),
  );
  return client;
}

const failedRequest = z.object({ status: z.number() });
const refusal = z.object({ status: z.literal([403, 404]) });

/** Whether an error came from a request, rather than from what was done with its answer. */
export function isFailedRequest(error: unknown): boolean {
  return failedRequest.safeParse(error).success;
}

/** Whether the token lacks a permission. */
export function isForbidden(error: unknown): boolean {
  return refusal.safeParse(error).success && !isRateLimited(error);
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
