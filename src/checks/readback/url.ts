import type { Readback } from '../../config/schema.js';
import type { Environment } from '../../lib/host.js';
import { readUpTo } from '../../lib/stream.js';
import { decodeText } from '../../lib/text.js';
import { allSpellings } from '../../sandbox/mask.js';
import type { Launcher } from '../../workspace/launch.js';
import {
  ANSWER_LIMIT,
  notAsked,
  notSet,
  type Obstacle,
  obstacleInFetch,
  type Reply,
  timedOut,
  TOO_LARGE,
  unreachable,
} from './answer.js';

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

const CORRECT_IT = 'correct it, or its variables';

export interface Request {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  /** Secrets derived from the user name and password in the URL, to be masked in output. */
  readonly credentials: readonly string[];
}

/** Parses a URL. Returns null unless it is http or https. */
function webAddress(text: string, base?: URL): URL | null {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : null;
  return url && /^https?:$/.test(url.protocol) ? url : null;
}

/**
 * Fills in `${NAME}`. A value is percent-encoded in a query or a login, and left as it is
 * elsewhere, where it may be a whole URL or path.
 */
function fillAddress(template: string, env: Environment): string {
  const loginEnd = /^\w+:\/\/[^/?#]*@/.exec(template)?.[0].length ?? 0;
  return template.replace(VARIABLE, (_, name: string, at: number) => {
    const value = (env[name] ?? '').trim().toWellFormed();
    const isData = at < loginEnd || /\?(.*&)?[^&]*=[^&]*$/.test(template.slice(0, at));
    return isData ? encodeURIComponent(value) : value;
  });
}

export function buildRequest(readback: Readback, env: Environment): Request | Obstacle {
  const templates = [readback.url ?? '', ...Object.values(readback.headers)];
  const uses = templates.flatMap((text) => [...text.matchAll(VARIABLE)]);
  const names = [...new Set(uses.map(([, name = '']) => name))];
  const unlisted = names.filter((name) => !readback.pass_env.includes(name)).join(', ');
  if (unlisted) return notAsked(`its pass_env does not list ${unlisted}`, 'add what is missing');
  const unset = names.filter((name) => !env[name]?.trim());
  if (unset.length > 0) return notSet(unset);
  const url = webAddress(fillAddress(readback.url ?? '', env));
  if (!url) return notAsked('its url is not an http:// or https:// address', CORRECT_IT);
  const headers: Record<string, string> = { 'user-agent': 'countercheck' };
  const credentials: string[] = [];
  if (url.username || url.password) {
    const byte = (_: string, hex: string): string => String.fromCharCode(parseInt(hex, 16));
    const login = btoa(`${url.username}:${url.password}`.replace(/%([\da-f]{2})/gi, byte));
    credentials.push(login);
    headers.authorization = `Basic ${login}`;
    url.username = url.password = '';
  }
  for (const [header, template] of Object.entries(readback.headers)) {
    const value = template.replace(VARIABLE, (_, name: string) => (env[name] ?? '').trim());
    if (/[^\t -~]/.test(value)) {
      const cause = `its header ${header} holds a line break or a character outside ASCII`;
      return notAsked(cause, CORRECT_IT);
    }
    headers[header.toLowerCase()] = value;
  }
  return { url, headers, credentials };
}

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
