import { Names } from '../../syntax/names.js';
import {
  argumentsOf,
  descendants,
  field,
  hasParameter,
  hasToken,
  stringValue,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { FoundTest } from '../../syntax/rules.js';
import type { Canary, CanarySite, InnerCanary } from '../runner.js';
import {
  byFrequency,
  canReturn,
  insertInBlock,
  plantInside,
  withLineEndingsOf,
  withValues,
  writeTests,
} from '../shared/canary.js';
import {
  assertionsIn,
  headOf,
  meansTheSame,
  PLAIN_CALLEE,
  takenFrom,
  type TestContext,
} from './assertions.js';
import { javascriptCode } from './code.js';
import { type Declaration, findDeclarations, findJavaScriptTests } from './find-tests.js';

const MODIFIERS =
  /\.(each|for|only|(?<=describe\.)serial|concurrent|sequential|shuffle|skipIf|runIf|extend)\b.*/;

interface Style {
  readonly quote: string;
  readonly end: string;
  readonly indent: string;
  readonly arrows: boolean;
  /** An arrow's only parameter has no brackets. */
  readonly isBare: boolean;
}

/** Appends failing tests to a JavaScript or TypeScript test file, written as its own are. */
export async function plantJavaScriptCanary(
  site: CanarySite,
  context?: TestContext,
): Promise<Canary | null> {
  const file = await parseWith(javascriptCode, site.path, site.source);
  if (!file) return null;
  const { root } = file;
  const names = new Names(file);
  const declarations = findDeclarations(file, names);
  const declaredTests = declarations.filter(({ isTest }) => isTest);
  const used = assertionsIn(root, names, context).filter(({ node }) =>
    meansTheSame(node, root, names),
  );
  // Under tap, a file may assert on the root test alone.
  const onRoot = context && used.find(({ node }) => names.resolve(node)[0]?.module === 'tap');
  const declarer =
    findDeclarer(declaredTests, names, root) ?? (onRoot && `${headOf(onRoot.node)}.test`);
  // Tests inside a source file get their functions in a block that the end of the file is not in.
  const isInSource = descendants(root, 'member_expression').some(
    ({ text }) => text === 'import.meta.vitest',
  );
  if (!declarer || isInSource) return null;
  const test = declaredTests.some(({ flags }) => flags.has('only')) ? `${declarer}.only` : declarer;

  const style = findStyle(root);
  const write = (word: string, statement: string): string => {
    const body = withValues(statement.replaceAll("'", style.quote), site.randomWord, style.quote);
    const lines = body.split('\n').map((line) => line + style.end);
    const callee = used.find((use) => use.statement === statement)?.node;
    const isOnRoot = callee && onRoot && headOf(callee) === headOf(onRoot.node);
    const head = {
      isAsync: body.startsWith('await ') || context?.mustEnd === true,
      parameter: isOnRoot ? headOf(callee) : parameterFor(callee),
    };
    return block(test, `handles ${word}`, lines.join('\n'), style, head);
  };
  const { words, tests } = writeTests(site, {
    used: used.map(({ statement }) => statement),
    expectsError: /(?<!not\.)\b(toThrow|throw)/,
    fallback: 'throw new Error($a)',
    write,
  });

  // Mocha runs a file's bare tests before its suites.
  const suite = findDeclarer(
    declarations.filter(({ isTest }) => !isTest),
    names,
    root,
  );
  const joined = tests.join('\n\n');
  const planted = suite ? block(suite, site.randomWord(), joined, style) : joined;
  const gap = site.source.endsWith('\n') ? '\n' : '\n\n';
  return { source: site.source + withLineEndingsOf(site.source, `${gap}${planted}\n`), words };
}

/** The parameter that a new test needs for an assertion. */
function parameterFor(callee: SyntaxNode | undefined): string {
  const owner = callee && takenFrom(callee);
  if (!owner) return '';
  // TypeScript refuses an assertion function on a parameter with no written type.
  const written = field(owner, 'parameters')?.children.find(({ text }) =>
    text.startsWith(`${headOf(callee)}:`),
  );
  return headOf(callee) === 'expect' ? '{ expect }' : (written?.text ?? headOf(callee));
}

/** What these declarations call most, of all that can be called at the end of the file and runs. */
function findDeclarer(
  declarations: readonly Declaration[],
  names: Names,
  root: SyntaxNode,
): string | undefined {
  const callees = declarations
    .filter(({ parent }) => !parent?.isTest)
    .flatMap(({ node }) => field(node, 'function') ?? [])
    .filter((callee) => meansTheSame(callee, root, names))
    .filter(
      (callee) =>
        !names
          .resolve(callee)
          .some(({ name }) => /^x|\b(skip|todo|fixme|fail(s|ing)?|expectFailure)\b/.test(name)),
    );
  const written = callees.flatMap(({ text }) => PLAIN_CALLEE.exec(text)?.[0] ?? []);
  return byFrequency(written.map((text) => text.replace(MODIFIERS, '')))[0];
}

function findStyle(root: SyntaxNode): Style {
  const isUsual = (types: string[], has: (node: SyntaxNode) => boolean): boolean => {
    const nodes = descendants(root, ...types);
    return nodes.filter(has).length * 2 >= nodes.length;
  };
  return {
    quote: isUsual(['string'], ({ text }) => text.startsWith("'")) ? "'" : '"',
    end: isUsual(['expression_statement'], ({ text }) => text.endsWith(';')) ? ';' : '',
    indent: /\{\r?\n(\t| {2,4})\S/.exec(root.text)?.[1] ?? '  ',
    arrows: isUsual(['arrow_function', 'function_expression'], (node) => hasToken(node, '=>')),
    isBare: descendants(root, 'arrow_function').some((node) => field(node, 'parameter')),
  };
}

function block(
  callee: string,
  title: string,
  body: string,
  style: Style,
  { isAsync, parameter } = { isAsync: false, parameter: '' },
): string {
  const list = style.isBare && /^\w+$/.test(parameter) ? parameter : `(${parameter})`;
  const head = style.arrows ? `${list} =>` : `function (${parameter})`;
  return [
    `${callee}(${style.quote}${title}${style.quote}, ${isAsync ? 'async ' : ''}${head} {`,
    body.replace(/^(?=.)/gm, style.indent),
    `})${style.end}`,
  ].join('\n');
}

/** What a runner replaces in the title of a parametrized test. */
const PLACEHOLDER = /%[\w#$%]|\$[\w#.]+/;

export async function plantInsideJavaScriptTests(
  site: CanarySite,
  context?: TestContext,
): Promise<InnerCanary | null> {
  const file = await parseWith(javascriptCode, site.path, site.source);
  if (!file) return null;
  const names = new Names(file);
  const { tests } = findJavaScriptTests(file, names);
  return plantInside(site, {
    // An id with no fixed part could as well belong to a test that another file's helper declares.
    tests: tests.map((test) =>
      titleParts(test).join('').trim() ? test : { ...test, callback: undefined },
    ),
    assertions: assertionsIn(file.root, names, context),
    // TypeScript can refuse the unreachable code after a plain `throw`.
    fallback: 'if ($a.length > 0) throw new Error($b)',
    reportsAs,
    fits: ({ node, statement }, callback) =>
      meansTheSame(node, field(callback, 'body') ?? callback, names) &&
      (!takenFrom(node) || hasParameter(callback, headOf(node))) &&
      (!statement.startsWith('await ') || hasToken(callback, 'async')),
    insert(template, callback) {
      const body = field(callback, 'body');
      if (!body || hasToken(callback, '*')) return null;
      const statement = template.includes('\n')
        ? `{ ${template.replace('\n', '; ')}; }`
        : `${template};`;
      if (body.type !== 'statement_block') {
        return [
          { offset: body.start, text: `{ ${statement} return ` },
          { offset: body.end, text: '; }' },
        ];
      }
      // A test that takes `done` may be over before its body is.
      const callsBack = descendants(body, 'identifier').some(
        ({ text, field: role }) =>
          (role === 'function' || text === 'done') &&
          text !== 'expect' &&
          hasParameter(callback, text),
      );
      return insertInBlock(site.source, body, statement, callsBack || canReturn(callback));
    },
  });
}

/** The fixed pieces of a test's title. What lies between them is computed. */
function titleParts({ name, node }: FoundTest): string[] {
  if (name !== null) return [name];
  const [title] = argumentsOf(node);
  if (!title?.type.endsWith('string')) return ['', ''];
  const text = title.children.map((part) => stringValue(part) ?? '%s').join('');
  return text.split(PLACEHOLDER);
}

/** Reads `file > suite > title`, where the second test of that name has ` #2` at the end. */
function reportsAs(test: FoundTest, id: string): boolean {
  const [, ...titles] = id.split(' > ');
  const suites = test.suites.flatMap((suite) => suite?.split(' > ') ?? [null]);
  if (!suites.every((suite, index) => suite === null || suite === titles[index])) return false;
  const title = titles.slice(suites.length).join(' > ');
  if (test.name !== null) return test.name === title || test.name === title.replace(/ #\d+$/, '');

  const [first = '', ...others] = titleParts(test);
  let at = title.startsWith(first) && titles.length === suites.length + 1 ? first.length : -1;
  for (const part of others) {
    const found = at < 0 ? -1 : title.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && title.endsWith(others.at(-1) ?? '');
}
