import { chooseAssertions, withLineEndingsOf, withValues } from '../canary-choice.js';
import type { Canary, CanarySite } from '../runner.js';

const NOT_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\b[bc]?r(#{0,255})"[^]*?(?:"\1|$)|"(?:\\[^]|[^"\\])*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/g;
const TEST =
  /^([ \t]*)#\[((?:\w+::)*(?:test|rstest))\b[^{};]{0,500}?\b(async\s+)?fn\s+(\w+)\s*\(([^{]{0,500})\{/gm;
const TEST_MODULE = /^([ \t]*)#\[cfg\(test\)\]\s*(?:pub\s+)?mod\s+\w+\s*\{/m;

const BODIES = new Map([
  ['assert_eq!', 'assert_eq!($a.trim(), $b);'],
  ['assert_ne!', 'assert_ne!($a.trim(), $a);'],
  ['assert!', 'assert!($a.contains($b));'],
  ['#[should_panic', '$a.strip_prefix($a).unwrap();'],
]);

interface Place {
  readonly offset: number;
  readonly indent: string;
  readonly keyword: string;
}

/** Plants failing tests beside the file's own, where the same macros are in scope. */
export function plantCargoCanary({ source, tests, randomWord }: CanarySite): Canary | null {
  const code = source.replace(NOT_CODE, (text) => text.replace(/./g, ' '));
  const names = tests.filter((id) => id.includes('.rs::')).map((id) => id.split('::').at(-1));
  if (names.length === 0) return null;
  const { offset, indent, keyword } = afterLastTest(code, new Set(names)) ?? endOfTests(code);

  const used = code.match(/\bassert(_eq|_ne)?!|#\[should_panic/g) ?? ['assert_eq!'];
  const kinds = chooseAssertions(used, /panic/);
  const words = kinds.map(() => randomWord());
  const prefix = names.every((name) => name?.startsWith('test_')) ? 'test_' : '';
  const planted = kinds.map((kind, index) =>
    [
      '#[test]',
      ...(kind.includes('panic') ? ['#[should_panic]'] : []),
      `${keyword} ${prefix}yields_${words[index] ?? ''}() {`,
      `    ${withValues(BODIES.get(kind) ?? '', randomWord)}`,
      '}',
    ]
      .map((line) => `\n${indent}${line}`)
      .join(''),
  );
  const text = withLineEndingsOf(source, `\n${planted.join('\n')}`);
  return { source: source.slice(0, offset) + text + source.slice(offset), words };
}

/** A test that passed is in a scope that gets compiled. */
function afterLastTest(code: string, passing: ReadonlySet<string | undefined>): Place | null {
  const last = [...code.matchAll(TEST)].findLast(
    // Parameters under a plain #[test] belong to a macro such as proptest!.
    ([, , attribute, , name, rest = '']) =>
      passing.has(name) && (attribute !== 'test' || rest.startsWith(')')),
  );
  if (!last) return null;
  const [text, indent = '', attribute, isAsync] = last;
  const keyword = attribute === 'test' && isAsync ? 'async fn' : 'fn';
  return { offset: closingBrace(code, last.index + text.length) + 1, indent, keyword };
}

/** For a file whose tests all come from macros. */
function endOfTests(code: string): Place {
  const module = TEST_MODULE.exec(code);
  const end = module ? closingBrace(code, module.index + module[0].length) : code.length;
  const indent = module ? `${module[1] ?? ''}    ` : '';
  return { offset: code.slice(0, end).trimEnd().length, indent, keyword: 'fn' };
}

function closingBrace(code: string, start: number): number {
  let depth = 1;
  for (const { 0: brace, index } of code.slice(start).matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth === 0) return start + index;
  }
  return code.length;
}
