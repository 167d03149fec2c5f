import { chooseAssertions, withLineEndingsOf, withValues } from '../canary-choice.js';
import type { Canary, CanarySite } from '../runner.js';

const NOT_CODE = /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/g;
const IMPORT = /^(?:import)?[ \t(]*(?:([\w.]+)[ \t]+)?"([\w./-]+)"/gm;
const TESTIFY = /^github\.com\/stretchr\/testify\/(assert|require)$/;

const REPORTS = new Map([
  ['Errorf', '"got %q, want %q", got, $b'],
  ['Fatalf', '"got %q, want %q", got, $b'],
  ['Error', '"unexpected value:", got'],
  ['Fatal', '"unexpected value:", got'],
]);

/** Arguments that fail each of testify's assertions. */
const ASSERTIONS = new Map([
  ['Equal', '$a, $b'],
  ['EqualValues', '$a, $b'],
  ['Exactly', '$a, $b'],
  ['NotEqual', '$a, $a'],
  ['True', 'len($a) > $n*2'],
  ['False', 'len($a) < $n*2'],
  ['Nil', '[]string{$a}'],
  ['NotNil', 'nil'],
  ['Error', 'nil'],
  ['EqualError', 'nil, $a'],
  ['ErrorContains', 'nil, $a'],
  ['Empty', '$a'],
  ['NotEmpty', '[]string{}'],
  ['Zero', '$m'],
  ['Len', '[]string{$a}, 2'],
  ['Contains', '$a, $b'],
  ['NotContains', '$a, $a'],
  ['ElementsMatch', '[]string{$a}, []string{$b}'],
  ['Greater', '$m, $n'],
  ['Less', '$n, $m'],
  ['InDelta', '$m, $n, 0.5'],
  ['Panics', 'func() {}'],
]);

/** Appends failing tests that need no import but the file's own. */
export function plantGoCanary({ source, randomWord }: CanarySite): Canary | null {
  const code = source.replace(NOT_CODE, (_, quoted?: string) => quoted ?? ' ');
  const header = code.split(/^(?:func|type|var|const)\b/m, 1)[0] ?? '';
  const imports = [...header.matchAll(IMPORT)]
    .map(([, alias, path = '']) => ({ name: alias ?? path.split('/').at(-1) ?? '', path }))
    .filter(({ name }) => name !== '_');
  const testing = imports.find(({ path }) => path === 'testing')?.name;
  if (!testing) return null;

  const testify = imports.filter(({ path }) => TESTIFY.test(path)).map(({ name }) => name);
  const used = [...code.matchAll(/\b(\w+)\.(\w+)\(/g)].flatMap(([, owner = '', name = '']) => {
    if (owner === 't' && REPORTS.has(name)) return [comparison(name)];
    const args = testify.includes(owner) ? ASSERTIONS.get(name) : undefined;
    return args === undefined ? [] : [`${owner}.${name}(t, ${args})`];
  });
  const bodies = chooseAssertions(used, /\.Panics\(/);
  if (bodies.length === 0) bodies.push(comparison('Errorf'));

  const words = bodies.map(() => randomWord());
  const type = testing === '.' ? 'T' : `${testing}.T`;
  const tests = bodies.map(
    (body, index) =>
      `\nfunc TestHandles_${words[index] ?? ''}(t *${type}) {\n\t${withValues(body, randomWord)}\n}\n`,
  );
  const planted = (source.endsWith('\n') ? '' : '\n') + tests.join('');
  return { source: source + withLineEndingsOf(source, planted), words };
}

function comparison(method: string): string {
  return `if got := $a; got != $b {\n\t\tt.${method}(${REPORTS.get(method) ?? ''})\n\t}`;
}
