import type { Readback } from '../../config/schema.js';
import type { Environment } from '../../lib/host.js';
import { notAsked, notSet, type Obstacle } from './answer.js';

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

export interface Request {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  /** Secrets derived from the user name and password in the URL, to be masked in output. */
  readonly credentials: readonly string[];
}

/** Parses a URL. Returns null unless it is http or https. */
export function webAddress(text: string, base?: URL): URL | null {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : null;
  return url && /^https?:$/.test(url.protocol) ? url : null;
}

function variableObstacle(
  { url = '', headers, pass_env }: Readback,
  env: Environment,
): Obstacle | null {
  const uses = [url, ...Object.values(headers)].flatMap((text) => [...text.matchAll(VARIABLE)]);
  const names = [...new Set(uses.map(([, name = '']) => name))];
  const unlisted = names.filter((name) => !pass_env.includes(name));
  if (unlisted.length > 0) {
    return notAsked(`its pass_env does not list ${unlisted.join(', ')}`, 'add what is missing');
  }
  const unset = names.filter((name) => !env[name]?.trim());
  return unset.length > 0 ? notSet(unset) : null;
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

function percentDecoded(text: string): Buffer {
  const byte = (_: string, hex: string): string => String.fromCharCode(parseInt(hex, 16));
  return Buffer.from(text.replace(/%([\da-f]{2})/gi, byte), 'latin1');
}

export function buildRequest(readback: Readback, env: Environment): Request | Obstacle {
  const obstacle = variableObstacle(readback, env);
  if (obstacle) return obstacle;
  const url = webAddress(fillAddress(readback.url ?? '', env));
  if (!url) {
    return notAsked(
      'its url is not an http:// or https:// address',
      'correct it, or its variables',
    );
  }
  const headers: Record<string, string> = { 'user-agent': 'countercheck' };
  const credentials: string[] = [];
  if (url.username || url.password) {
    const login = percentDecoded(`${url.username}:${url.password}`).toString('base64');
    credentials.push(login);
    headers.authorization = `Basic ${login}`;
    url.username = url.password = '';
  }
  for (const [header, template] of Object.entries(readback.headers)) {
    const value = template.replace(VARIABLE, (_, name: string) => (env[name] ?? '').trim());
    if (/[^\t -~]/.test(value)) {
      return notAsked(
        `its header ${header} holds a line break or a character outside ASCII`,
        'correct it, or its variables',
      );
    }
    headers[header.toLowerCase()] = value;
  }
  return { url, headers, credentials };
}
