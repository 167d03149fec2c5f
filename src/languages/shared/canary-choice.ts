export const MOST_CANARIES = 8;

/** The distinct items, most frequent first; ties keep their order. */
export function byFrequency(items: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([item]) => item);
}

/** The most used assertions. One that expects an error is kept even if it is rare. */
export function chooseAssertions(used: readonly string[], expectsError: RegExp): string[] {
  const ranked = byFrequency(used);
  const chosen = ranked.slice(0, MOST_CANARIES);
  const throwing = ranked.find((statement) => expectsError.test(statement));
  if (throwing !== undefined && !chosen.includes(throwing)) chosen.splice(-1, 1, throwing);
  return chosen;
}

/** Fills `$a` and `$b` with two strings that differ, and `$m` and `$n` with rising numbers. */
export function withValues(template: string, randomWord: () => string, quote = '"'): string {
  const [a, b] = [randomWord(), randomWord()];
  const m = 10 + (parseInt(a.slice(0, 6), 36) % 400);
  const n = m + 2 + (parseInt(b.slice(0, 6), 36) % 400);
  const values: Record<string, string> = {
    $a: quote + a + quote,
    $b: quote + b + quote,
    $m: String(m),
    $n: String(n),
  };
  return template.replace(/\$[abmn]\b/g, (name) => values[name] ?? name);
}

/** New text, with the line endings of the file that it goes into. */
export function withLineEndingsOf(source: string, text: string): string {
  return source.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
