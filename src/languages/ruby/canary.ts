import type { Canary, CanarySite } from '../runner.js';
import { withInsertions, withValues, writeTests } from '../shared/canary.js';

/** How tests are written under one runner. A statement is a template for `withValues`. */
interface RubyStyle {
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
export function plantRubyCanary(site: CanarySite, style: RubyStyle): Canary {
  const { source, randomWord } = site;
  const quote = source.split("'").length > source.split('"').length ? "'" : '"';
  const { words, tests } = writeTests(site, {
    ...style,
    expectsError: /raise/,
    write: (word, body) => `  ${style.test(word)}\n    ${withValues(body, randomWord)}\n  end\n`,
  });
  const text = `\n${style.group}\n${tests.join('\n')}end\n`.replaceAll('"', quote);
  const offset = /^__END__\r?$/m.exec(source)?.index ?? source.length;
  return { source: withInsertions(source, [{ offset, text }]), words };
}
