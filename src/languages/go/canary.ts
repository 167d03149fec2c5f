import { Names } from '../../syntax/names.js';
import { descendants, field, stringValue, type SyntaxNode } from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { Canary, CanarySite, InnerCanary } from '../runner.js';
import {
  type Assertion,
  byName,
  canReturn,
  insertInBlock,
  plantInside,
  withLineEndingsOf,
  withValues,
  writeTests,
} from '../shared/canary.js';
import { findGoTests, goCode } from './code.js';

const TESTIFY = /^github\.com\/stretchr\/testify\/(assert|require)$/;

const REPORTS = byName({
  'Errorf Fatalf': '"got %q, want %q", got, $b',
  'Error Fatal': '"unexpected value:", got',
});

/** Arguments that fail each of testify's assertions. */
const ASSERTIONS = byName({
  'Equal EqualValues Exactly Contains': '$a, $b',
  'NotEqual NotContains': '$a, $a',
  True: 'len($a) > $n*2',
  False: 'len($a) < $n*2',
  Nil: '[]string{$a}',
  'NotNil Error': 'nil',
  'EqualError ErrorContains': 'nil, $a',
  Empty: '$a',
  NotEmpty: '[]string{}',
  Zero: '$m',
  Len: '[]string{$a}, 2',
  ElementsMatch: '[]string{$a}, []string{$b}',
  Greater: '$m, $n',
  Less: '$n, $m',
  InDelta: '$m, $n, 0.5',
  Panics: 'func() {}',
});

/** Appends failing tests that need no import but the file's own. */
export async function plantGoCanary(site: CanarySite): Promise<Canary | null> {
  const { path, source, randomWord } = site;
  const file = await parseWith(goCode, path, source);
  const testing = descendants(file?.root, 'import_spec').find(
    (spec) => stringValue(field(spec, 'path')) === 'testing' && field(spec, 'name')?.text !== '_',
  );
  if (!file || !testing) return null;

  const alias = field(testing, 'name')?.text ?? 'testing';
  const type = alias === '.' ? 'T' : `${alias}.T`;
  const { words, tests } = writeTests(site, {
    used: assertionsIn(file.root, new Names(file)).map(({ statement }) => statement),
    expectsError: /\.Panics\(/,
    fallback: comparison('Errorf'),
    write(word, statement) {
      const body = withValues(statement, randomWord).replaceAll('\n', '\n\t');
      return `\nfunc TestHandles_${word}(t *${type}) {\n\t${body}\n}\n`;
    },
  });
  const planted = (source.endsWith('\n') ? '' : '\n') + tests.join('');
  return { source: source + withLineEndingsOf(source, planted), words };
}

export async function plantInsideGoTests(site: CanarySite): Promise<InnerCanary | null> {
  const file = await parseWith(goCode, site.path, site.source);
  if (!file) return null;
  const names = new Names(file);
  return plantInside(site, {
    tests: findGoTests(file).tests,
    assertions: assertionsIn(file.root, names),
    fallback: comparison('Errorf'),
    // Examples and fuzz targets have no `t` to fail.
    reportsAs: ({ name }, id) =>
      /\.(Test[^./]*)(\/|$)/.exec(id)?.[1] === name && id.endsWith(`.${name}`),
    fits({ node }, callback) {
      // After `assert := assert.New(t)`, the same call means something else.
      const definitions = names.lookUp(field(callback, 'body')?.children[0] ?? callback, node.text);
      return node.text === 't' || definitions.some(({ module }) => module !== undefined);
    },
    insert(statement, callback) {
      const t = field(field(callback, 'parameters')?.children[0], 'name')?.text ?? '_';
      const body = field(callback, 'body');
      if (!body || t === '_') return null;
      const renamed = statement.replace(/\bt(?=[.,])/, t);
      return insertInBlock(site.source, body, renamed, canReturn(callback));
    },
  });
}

function assertionsIn(root: SyntaxNode, names: Names): Assertion[] {
  return descendants(root, 'selector_expression').flatMap((callee) => {
    const [node, method] = callee.children;
    if (callee.field !== 'function' || !node || !method) return [];
    if (node.text === 't' && REPORTS.has(method.text)) {
      return { node, statement: comparison(method.text) };
    }
    const args = ASSERTIONS.get(method.text);
    const isTestify =
      args &&
      names
        .lookUp(root.children[0] ?? root, node.text)
        .some(({ module = '' }) => TESTIFY.test(module));
    return isTestify ? { node, statement: `${node.text}.${method.text}(t, ${args})` } : [];
  });
}

function comparison(method: string): string {
  return `if got := $a; got != $b {\n\tt.${method}(${REPORTS.get(method) ?? ''})\n}`;
}
