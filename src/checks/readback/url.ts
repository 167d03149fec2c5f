import type { Readback } from '../../config/schema.js';
import { readUpTo } from '../../lib/stream.js';
import { decodeText } from '../../lib/text.js';
import { allSpellings } from '../../sandbox/mask.js';
import type { Launcher } from '../../workspace/launch.js';
import { ANSWER_LIMIT, type Reply, timedOut, TOO_LARGE, unreachable } from './answer.js';
import { obstacleInFetch } from './client-errors.js';
import { type Request, webAddress } from './request.js';

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const TRY_LATER = [429, 502, 503, 504];
const USE_FINAL_ADDRESS = 'put the final address in url';

async function readAnswer({ status, body }: Response): Promise<Reply> {
  // `fetch` decompresses the chunks, so the limit applies to the real size.
  const bytes = body ? await readUpTo(body, ANSWER_LIMIT) : Buffer.alloc(0);
  return bytes ? { status, text: decodeText(bytes) } : TOO_LARGE;
}

/** Servers often keep the query when they redirect, and with it a key. */
function carriesSecret(next: URL, first: URL, secrets: readonly string[]): boolean {
  const sent = (next.hostname === first.hostname ? '' : next.host) + next.pathname + next.search;
  return allSpellings(secrets).some((secret) => sent.includes(secret));
}

async function follow(
  request: Request,
  wanted: number | undefined,
  secrets: readonly string[],
  signal: AbortSignal,
): Promise<Reply> {
  let { url, headers } = request;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await fetch(url, { headers, redirect: 'manual', signal });
    const { status } = response;
    const location = response.headers.get('location');
    if (status === wanted) return readAnswer(response);
    if (TRY_LATER.includes(status)) return unreachable(`the server gave status ${status}`);
    const wantsRedirect = REDIRECTS.includes(wanted ?? 0);
    if (!REDIRECTS.includes(status) || location === null || wantsRedirect) {
      // If a redirect dropped the headers, a 401 or 403 says nothing about the change.
      if (headers === request.headers || ![401, 403].includes(status)) return readAnswer(response);
      const cause = `it was redirected to another origin, which gets no headers and gave status ${status}`;
      return unreachable(cause, USE_FINAL_ADDRESS);
    }
    await response.body?.cancel();
    const next = webAddress(location, url);
    if (!next) return unreachable('it was redirected to no web address', USE_FINAL_ADDRESS);
    if (next.origin !== request.url.origin) {
      if (carriesSecret(next, request.url, secrets)) {
        return unreachable('a redirect would take a secret to another origin', USE_FINAL_ADDRESS);
      }
      headers = {};
    }
    next.username = next.password = '';
    url = next;
  }
  return unreachable(`it was redirected more than ${MOST_REDIRECTS} times`, USE_FINAL_ADDRESS);
}

/** One GET. The time limit spans all redirects and the whole body. */
export async function askUrl(
  { status, timeout_secs }: Readback,
  request: Request,
  { secrets, signal }: Pick<Launcher, 'secrets' | 'signal'>,
): Promise<Reply> {
  const timeout = AbortSignal.timeout(timeout_secs * 1000);
  const done = new AbortController();
  const any = AbortSignal.any([timeout, done.signal, ...(signal ? [signal] : [])]);
  try {
    return await follow(request, status, secrets, any);
  } catch (error) {
    signal?.throwIfAborted();
    return timeout.aborted ? timedOut(timeout_secs) : obstacleInFetch(error);
  } finally {
    // Closes a connection whose body was not read.
    done.abort();
  }
}
