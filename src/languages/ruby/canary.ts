import { chooseAssertions, withLineEndingsOf, withValues } from '../shared/canary-choice.js';
import type { Canary, CanarySite } from '../runner.js';

/** How tests are written under one runner. A statement is a template for `withValues`. */
export interface RubyStyle {
  /** A statement that must fail, for each use of a well-known assertion in the file. */
  readonly used: readonly string[];
  readonly fallback: string;
  /** The line that opens the group of planted tests, and the line that opens one of them. */
  readonly group: string;
  readonly test: (word: string) => string;
}

/** Looks up a name in a table whose keys each list several. */
export function lookUp<T>(table: Readonly<Record<string, T>>, name = ''): T | undefined {
  return Object.entries(table).find(([names]) => names.split(' ').includes(name))?.[1];
}

/** Appends a group of failing tests. Ruby can reopen a class, so the file need not be parsed. */
export function plantRubyCanary({ source, randomWord }: CanarySite, style: RubyStyle): Canary {
  const statements = chooseAssertions(style.used, /raise/);
  if (statements.length === 0) statements.push(style.fallback);
  const quote = source.split("'").length > source.split('"').length ? "'" : '"';
  const words = statements.map(() => randomWord());
  const tests = statements.map(
    (statement, at) =>
      `  ${style.test(words[at] ?? '')}\n    ${withValues(statement, randomWord)}\n  end\n`,
  );
  const planted = `\n${style.group}\n${tests.join('\n')}end\n`.replaceAll('"', quote);
  const end = /^__END__\r?$/m.exec(source)?.index ?? source.length;
  return {
    source: source.slice(0, end) + withLineEndingsOf(source, planted) + source.slice(end),
    words,
  };
}
