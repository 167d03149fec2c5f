import { Names } from '../../syntax/names.js';
import { descendants, field, hasToken, type SyntaxNode } from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { Canary, CanarySite } from '../runner.js';
import {
  byFrequency,
  chooseAssertions,
  withLineEndingsOf,
  withValues,
} from '../shared/canary-choice.js';
import {
  assertionsIn,
  headOf,
  meansTheSame,
  PLAIN_CALLEE,
  takenFrom,
  type TestContext,
} from './assertions.js';
import { javascriptCode } from './code.js';
import { type Declaration, findDeclarations } from './find-tests.js';

const MODIFIERS = /\.(each|for|only|concurrent|sequential|shuffle|skipIf|runIf|extend)\b.*/;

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
  const statements = chooseAssertions(
    used.map(({ statement }) => statement),
    /(?<!not\.)\b(toThrow|throw)/,
  );
  if (statements.length === 0) statements.push('throw new Error($a)');
  const words = statements.map(() => site.randomWord());
  const tests = statements.map((statement, index) => {
    const body = withValues(statement.replaceAll("'", style.quote), site.randomWord, style.quote);
    const lines = body.split('\n').map((line) => line + style.end);
    const callee = used.find((use) => use.statement === statement)?.node;
    const isOnRoot = callee && onRoot && headOf(callee) === headOf(onRoot.node);
    const head = {
      isAsync: body.startsWith('await ') || context?.mustEnd === true,
      parameter: isOnRoot ? headOf(callee) : parameterFor(callee),
    };
    return block(test, `handles ${words[index] ?? ''}`, lines.join('\n'), style, head);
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
          .some(({ name }) => /^x|\b(skip|todo|fail(s|ing)|expectFailure)\b/.test(name)),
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
