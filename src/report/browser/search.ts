const QUOTES = /["“”„]/g;
/** A commit, an id or a seal. Its digits spell short words and numbers by chance. */
const HASH = /\b(?:sha256:)?(?:[\da-f]{16,}|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,})\b/g;
const START_OF_HASH = /[\da-f]{7}/;

/** What a search looks through for one run. */
export interface Searchable {
  readonly whole: string;
  readonly withoutHashes: string;
}

/** Marks that a reader does not see, or may type in another form, are left out. */
function simplify(text: string): string {
  return text.toLowerCase().replace(QUOTES, '').replace(/`/g, '').replace(/[‘’]/g, "'");
}

export function searchable(text: string): Searchable {
  const whole = simplify(text);
  return { whole, withoutHashes: whole.replace(HASH, '\n') };
}

/** The words of a search, and its phrases in quotation marks. One that is still open runs to the end. */
export function termsOf(search: string): string[] {
  const terms = search.replace(QUOTES, '"').match(/"[^"]*"?|[^\s"]+/g) ?? [];
  return terms.map((term) => simplify(term).trim().replace(/\s+/g, ' ')).filter(Boolean);
}

/** A hash is found only by its start, of seven digits or more. */
export function holdsTerm({ whole, withoutHashes }: Searchable, term: string): boolean {
  if (withoutHashes.includes(term)) return true;
  const before = START_OF_HASH.test(term) ? whole.split(term).slice(0, -1) : [];
  return before.some((text) => !/[\da-f]/.test(text.slice(-1)));
}
