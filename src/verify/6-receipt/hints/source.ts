export type Language = 'python' | 'javascript' | 'go' | 'rust' | 'java' | 'ruby' | 'php';

export interface Line {
  /** Without comments. */
  readonly code: string;
  /** The same, and of the same length, with the insides of strings blanked. */
  readonly bare: string;
}

const LANGUAGES: readonly (readonly [Language, RegExp])[] = [
  ['python', /\.py$/],
  ['javascript', /\.(?:[cm]?[jt]s|[jt]sx)$/],
  ['go', /\.go$/],
  ['rust', /\.rs$/],
  ['java', /\.(?:java|kt)$/],
  ['ruby', /\.rb$/],
  ['php', /\.php$/],
];

// Every alternative also ends at the end of the text or line, so that none is scanned twice.
const DOUBLE = String.raw`"(?:[^"\\\n]|\\[^]){0,2000}"?`;
const SINGLE = String.raw`'(?:[^'\\\n]|\\[^]){0,2000}'?`;
const SLASHES = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const TRIPLE = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;
const BACKTICK = '`[^]*?(?:(?<!\\\\)`|$)';
const REGEX = String.raw`(?<=[(=,:] ?)/(?:[^/\\\n]|\\.){1,200}/`;
const RUST = String.raw`r#"[^]*?(?:"#|$)|"(?:[^"\\]|\\[^]){0,2000}"?|'(?:[^'\\]|\\.)'`;
const TOKENS: Record<Language, string> = {
  python: `#.*|${TRIPLE}|${DOUBLE}|${SINGLE}`,
  ruby: `#.*|${DOUBLE}|${SINGLE}`,
  javascript: `${SLASHES}|${DOUBLE}|${SINGLE}|${BACKTICK}|${REGEX}`,
  go: `${SLASHES}|${DOUBLE}|${SINGLE}|${BACKTICK}`,
  rust: `${SLASHES}|${RUST}`,
  java: `${SLASHES}|${TRIPLE}|${DOUBLE}|${SINGLE}`,
  php: `${SLASHES}|#.*|${DOUBLE}|${SINGLE}`,
};
// Longer lines are data or minified, and leaving them out bounds every pattern.
const LONGEST_LINE = 400;

export function languageOf(path: string): Language | null {
  return LANGUAGES.find(([, pattern]) => pattern.test(path))?.[0] ?? null;
}

export function scan(text: string, language: Language): Line[] {
  const source = text.replaceAll('\r\n', '\n');
  const tokens = new RegExp(TOKENS[language], 'g');
  const blank = (part: string): string => part.replace(/[^\n]/g, ' ');
  const isProse = (token: string): boolean => /^(?:#|\/[/*]|"""|''')/.test(token);
  const code = source.replace(tokens, (token) => (isProse(token) ? blank(token) : token));
  const bare = source
    .replace(tokens, (token) =>
      isProse(token) || token.length < 2
        ? blank(token)
        : `"${blank(token.slice(1))}`.replace(/ $/, '"'),
    )
    .split('\n');
  return code.split('\n').map((whole, index) => {
    const line = whole.trimEnd();
    if (line.length > LONGEST_LINE) return { code: '', bare: '' };
    return { code: line, bare: (bare[index] ?? '').slice(0, line.length) };
  });
}

/** Where `pattern` matches, starting in code and not inside a string. */
export function matchesCode(line: Line, pattern: RegExp): boolean {
  const match = pattern.exec(line.code);
  return match !== null && line.bare[match.index] !== ' ';
}

/** A line without what a formatter may change. */
export function squeeze(text: string): string {
  return text
    .replace(/\s+/g, '')
    .replaceAll("'", '"')
    .replace(/,(?=[)\]}])|[;,]$/g, '');
}
