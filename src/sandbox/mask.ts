import { toJson } from '../lib/json.js';
import { escapeRegExp } from '../lib/text.js';

/** Shorter pieces and encodings of a secret would match innocent text. */
const SHORTEST_VARIANT = 8;
/** Next to a cut, less of a secret's start or end is enough to know it by. */
const SHORTEST_AT_CUT = 4;

/** How Countercheck and test runners show that they left text out. */
const CUT_MARK = /…|\.{3,}|\[\d+ chars\]/g;
/** A colour code. Reports spell its first byte in many ways, or drop it. */
const COLOUR = /(?:(?!\s)[\p{Cc}\ufffd]|\\(?:u001b|x1b|033|e)|#x1b|&#27;)?\[[\d;]*[mK]/giu;
const WORD = new RegExp(`[A-Za-z\\d]{${SHORTEST_VARIANT},}`, 'g');
const LONGEST_PLAIN_WORD = 15;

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
    // The URL parser can drop characters and leave an ordinary word, so only escaped results count.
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

function spellingsOf(secret: string): string[] {
  const variants = [
    ...secret.split(/[\r\n]+/).map((line) => line.trim()),
    // Some observers keep only the first lines of a message, and some quotes join lines.
    ...[2, 3].map((lines) => secret.split('\n', lines).join('\n')),
    secret.replace(/\s+/g, ' ').trim(),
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

export function allSpellings(secrets: readonly string[]): string[] {
  return [...new Set(secrets.filter((secret) => secret.trim()).flatMap(spellingsOf))];
}

type Span = [start: number, end: number];

interface Patterns {
  readonly spellings: readonly string[];
  /** Where each piece that looks random lies in its secret. `localhost` in a URL is no such piece. */
  readonly pieces: ReadonlyMap<string, { secret: string; offset: number }>;
}

function* piecesOf(text: string): Generator<{ piece: string; offset: number; word: string }> {
  for (const { 0: word, index } of text.matchAll(WORD)) {
    for (let at = 0; at + SHORTEST_VARIANT <= word.length; at++) {
      yield { piece: word.slice(at, at + SHORTEST_VARIANT), offset: index + at, word };
    }
  }
}

const compiled = new WeakMap<readonly string[], Patterns>();

function compile(secrets: readonly string[]): Patterns {
  const pieces = new Map<string, { secret: string; offset: number }>();
  for (const secret of secrets) {
    for (const { piece, offset, word } of piecesOf(secret)) {
      if (/\d/.test(piece) || word.length > LONGEST_PLAIN_WORD)
        pieces.set(piece, { secret, offset });
    }
  }
  return { spellings: allSpellings(secrets), pieces };
}

function* findWhole(text: string, { spellings }: Patterns): Generator<Span> {
  for (const secret of spellings) {
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
      yield [at, at + secret.length];
    }
  }
}

/** Finds the start of a secret before a cut, and its end after one. */
function* findAtCuts(text: string, { spellings }: Patterns): Generator<Span> {
  for (const { 0: mark, index: cut } of text.matchAll(CUT_MARK)) {
    const rest = cut + mark.length;
    for (const secret of spellings) {
      for (let length = SHORTEST_AT_CUT; length <= cut; length++) {
        const before = text.slice(cut - length, cut);
        if (!secret.includes(before)) break;
        if (secret.startsWith(before)) yield [cut - length, cut];
      }
      for (let end = rest + SHORTEST_AT_CUT; end <= text.length; end++) {
        const after = text.slice(rest, end);
        if (!secret.includes(after)) break;
        if (secret.endsWith(after)) yield [rest, end];
      }
    }
  }
}

/** Finds each piece, with as much of its secret as stands on either side of it. */
function* findPieces(text: string, { pieces }: Patterns): Generator<Span> {
  let end = 0;
  for (const { piece, offset } of pieces.size > 0 ? piecesOf(text) : []) {
    const source = pieces.get(piece);
    if (!source || offset + piece.length <= end) continue;
    const agrees = (at: number): boolean =>
      at >= 0 && at < text.length && text[at] === source.secret[at - offset + source.offset];
    let start = (end = offset);
    while (agrees(start - 1)) start--;
    while (agrees(end)) end++;
    yield [start, end];
  }
}

function findAll(text: string, patterns: Patterns): Span[] {
  return [findWhole, findAtCuts, findPieces].flatMap((find) => [...find(text, patterns)]);
}

/** Searches the text as a terminal shows it, since a diff may change colour inside a secret. */
function findAcrossColours(text: string, patterns: Patterns): Span[] {
  const shown = text.replace(COLOUR, '');
  const spans = shown === text ? [] : findAll(shown, patterns);
  if (spans.length === 0) return [];
  const blanked = text.replace(COLOUR, (code) => '\0'.repeat(code.length));
  const offsets = text.split('').flatMap((unit, at) => (unit === blanked[at] ? at : []));
  return spans.map(([start, end]) => [offsets[start] ?? 0, (offsets[end - 1] ?? 0) + 1]);
}

/** Masks secrets, and what is left of them in text that was cut, wrapped or coloured. */
export function maskSecrets(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0) return text;
  const patterns = compiled.get(secrets) ?? compile(secrets);
  compiled.set(secrets, patterns);
  const spans = [...findAll(text, patterns), ...findAcrossColours(text, patterns)];
  let [masked, done] = ['', 0];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (start >= done) masked += `${text.slice(done, start)}***`;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

/** A shorter value, such as "1", is a part of many names by chance. */
export const SHORTEST_SECRET_IN_NAMES = 4;

/** Masks code, commands and names, where a very short secret counts only as a whole word. */
export function quoteMasker(secrets: readonly string[]): (text: string) => string {
  const long = secrets.filter(({ length }) => length >= SHORTEST_SECRET_IN_NAMES);
  const short = secrets.filter((secret) => !long.includes(secret) && secret.trim());
  const word = new RegExp(`(?<!\\w)(?:${short.map(escapeRegExp).join('|') || '(?!)'})(?!\\w)`, 'g');
  return (text) => maskSecrets(text, long).replace(word, '***');
}

/** Writes runs or evidence for storage. Only their commands and variables are not masked yet. */
export function toMaskedJson(value: unknown, secrets: readonly string[]): string {
  const maskQuote = quoteMasker(secrets);
  const mask = (each: unknown): unknown => (typeof each === 'string' ? maskQuote(each) : each);
  return toJson(value, (key, each) => {
    if (key !== 'env') return key === 'command' || key === 'run' ? mask(each) : each;
    return Object.fromEntries(Object.entries(each ?? {}).map(([name, it]) => [name, mask(it)]));
  });
}
