// Plants tests in languages whose tests are methods of a class, and for which no grammar is bundled.
// New methods go right after the class's opening brace, the one place that needs no parser to find.
import { posix } from 'node:path';
import type { Canary, CanarySite } from '../runner.js';
import { withInsertions, withValues, writeTests } from './canary.js';

export interface Dialect {
  /** Matches what an assertion can be called on. */
  readonly receiver: RegExp;
  /** Arguments that fail each assertion, as templates for `withValues`. */
  readonly assertions: Readonly<Record<string, string>>;
  readonly fallback: string;
  method(name: string, statement: string): string;
}

const COMMENTS_AND_STRINGS = /\/\*[^]*?\*\/|\/\/.*|"""[^]*?"""|(["'])(?:\\.|(?!\1).)*\1/g;

/** The source with its comments and strings blanked, so that offsets stay as they are. */
export function codeOf(source: string): string {
  return source.replace(COMMENTS_AND_STRINGS, (text) => ' '.repeat(text.length));
}

export function plantInClass(site: CanarySite, dialect: Dialect): Canary | null {
  const { path, source, randomWord } = site;
  const code = codeOf(source);
  const name = posix.basename(path).replace(/\W.*/, '');
  const head = new RegExp(`\\bclass\\s+${name}\\b[^{;]*\\{`).exec(code);
  if (!head) return null;

  const calls = new RegExp(`(?<![\\w.>:])(${dialect.receiver.source})(assert\\w+)\\s*\\(`, 'g');
  const used = [...code.matchAll(calls)].flatMap(([, receiver = '', assertion = '']) => {
    const args = dialect.assertions[assertion];
    return args ? `${receiver}${assertion}${args}` : [];
  });
  const { words, tests } = writeTests(site, {
    used,
    fallback: dialect.fallback,
    write: (word, statement) => dialect.method(`test${word}`, withValues(statement, randomWord)),
  });
  const text = `\n${tests.join('\n\n').replace(/^(?=.)/gm, '    ')}\n`;
  return { source: withInsertions(source, [{ offset: head.index + head[0].length, text }]), words };
}

/** What JUnit, TestNG and PHPUnit have in common. */
export const XUNIT_ASSERTIONS = {
  assertEquals: '($a, $b)',
  assertSame: '($a, $b)',
  assertNotEquals: '($a, $a)',
  assertTrue: '($m > $n)',
  assertFalse: '($m < $n)',
  assertNull: '($a)',
  assertNotNull: '(null)',
};
