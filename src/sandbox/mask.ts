const MASK = Buffer.from('***');

/** Shorter pieces and encodings of a secret would match innocent text. */
const SHORTEST_VARIANT = 8;

const HTML_ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' };

function urlSpellings(secret: string): string[] {
  const component = encodeURIComponent(secret);
  const strict = component.replace(/[!'()*]/g, (mark) => `%${hex(mark, 2).toUpperCase()}`);
  const parsed = Object.assign(new URL('http://host'), {
    pathname: `/${secret}/.`,
    search: `?${secret}`,
  });
  return [
    component,
    strict,
    strict.replaceAll('%20', '+'),
    strict.replaceAll('%2F', '/'),
    new URLSearchParams({ '': secret }).toString().slice(1),
    encodeURI(secret),
    // The URL parser can drop characters and leave an ordinary word, so only escaped results are
    // used.
    ...[parsed.pathname.slice(1, -1), parsed.search.slice(1)].filter((text) => text.includes('%')),
  ].flatMap((text) => [text, text.replace(/%[\dA-F]{2}/g, (byte) => byte.toLowerCase())]);
}

/** The secret as the JSON encoders of JavaScript, Python, Go and PHP write it. */
function jsonSpellings(secret: string): string[] {
  const plain = JSON.stringify(secret).slice(1, -1);
  const escape = (unit: string): string => `\\u${hex(unit, 4)}`;
  const ascii = plain.replace(/[^ -~]/g, escape);
  return [plain, ascii, plain.replace(/[<>&]/g, escape), ascii.replaceAll('/', '\\/')];
}

function htmlSpellings(secret: string): string[] {
  const escaped = secret.replace(/[&<>"]/g, (mark) => `&${HTML_ENTITIES[mark] ?? ''};`);
  return ["'", '&#39;', '&#x27;'].map((quote) => escaped.replaceAll("'", quote));
}

function hex(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, '0');
}

function spellings(secret: string): string[] {
  const variants = [
    ...secret.split(/[\r\n]+/).map((line) => line.trim()),
    // The password of a connection string.
    /^\w[\w+]*:\/\/[^/:@]*:([^/]+)@/.exec(secret)?.[1] ?? '',
    // Base64 without its last group, which depends on the bytes that follow the secret.
    Buffer.from(secret)
      .toString('base64')
      .replace(/.{2}==$|.{3}=$/, ''),
  ];
  const escaped = [secret, secret.trim()].flatMap((whole) => [
    whole,
    ...urlSpellings(whole.toWellFormed()),
    ...jsonSpellings(whole),
    ...htmlSpellings(whole),
  ]);
  // A response that contains JSON is escaped a second time when it is shown as a string.
  const quoted = escaped.map((text) => JSON.stringify(text).slice(1, -1));
  return [...escaped, ...quoted, ...variants.filter(({ length }) => length >= SHORTEST_VARIANT)];
}

/** Masks a stream. The result is the same however the stream is cut into chunks. */
export class Masker {
  private readonly secrets: Buffer[];
  /** Bytes that may be the start of a secret. */
  private held = Buffer.alloc(0);
  /** How many of the held bytes a mask already stands for. */
  private covered = 0;

  constructor(secrets: readonly string[]) {
    const all = secrets.filter((secret) => secret.trim()).flatMap(spellings);
    this.secrets = [...new Set(all)].map((secret) => Buffer.from(secret));
  }

  push(chunk: Buffer): Buffer {
    if (this.secrets.length === 0) return chunk;
    const data = this.held.length > 0 ? Buffer.concat([this.held, chunk]) : chunk;
    return this.release(data, Math.min(...this.secrets.map((secret) => unfinished(data, secret))));
  }

  end(): Buffer {
    return this.release(this.held, this.held.length);
  }

  private release(data: Buffer, cut: number): Buffer {
    const matches: [start: number, end: number][] = [];
    for (const secret of this.secrets) {
      for (let at = data.indexOf(secret); at >= 0 && at < cut; at = data.indexOf(secret, at + 1)) {
        matches.push([at, at + secret.length]);
      }
    }
    const parts: Buffer[] = [];
    let done = this.covered;
    for (const [start, end] of matches.sort((a, b) => a[0] - b[0])) {
      if (start >= done) parts.push(data.subarray(done, start), MASK);
      done = Math.max(done, end);
    }
    const rest = data.subarray(done, Math.max(done, cut));
    this.held = Buffer.from(data.subarray(cut));
    this.covered = Math.max(0, done - cut);
    return parts.length > 0 ? Buffer.concat([...parts, rest]) : rest;
  }
}

/** The offset at which `data` ends with a prefix of the secret, or its length if it does not. */
function unfinished(data: Buffer, secret: Buffer): number {
  for (let at = Math.max(0, data.length - secret.length + 1); at < data.length; at++) {
    if (
      data[at] === secret[0] &&
      secret.compare(data, at, data.length, 0, data.length - at) === 0
    ) {
      return at;
    }
  }
  return data.length;
}

export function maskSecrets(text: string, secrets: readonly string[]): string {
  const masker = new Masker(secrets);
  return Buffer.concat([masker.push(Buffer.from(text)), masker.end()]).toString();
}
