import { posix } from 'node:path';
import { rootNameOf, type TestCode } from '../../syntax/assertions.js';
import { asOperand, returnTypeAt, unshownResult } from '../../syntax/mutators.js';
import { Names } from '../../syntax/names.js';
import { ancestors, descendants, field, isFunction, type SyntaxNode } from '../../syntax/nodes.js';
import type { SourceFile } from '../../syntax/parse.js';
import type { MutationRules, NameRules, SyntaxRules, TestRules } from '../../syntax/rules.js';
import { findRustTests } from './find-tests.js';
import { rustInlineTests } from './inline-tests.js';
import { rustInstrumentation } from './instrument.js';
import { attributesOf, isTestItem, rustStatements } from './statements.js';

const HARMLESS_MACROS = /^(print(ln)?|eprintln|dbg|vec|format)$/;

function importsOf(node: SyntaxNode, { path }: SourceFile): (string | undefined)[] {
  const isModule = node.type === 'mod_item' && !field(node, 'body');
  const isInclude = field(node, 'macro')?.text === 'include';
  if (!(isModule || isInclude) || [node, ...ancestors(node)].some(isTestItem)) return [];
  const texts = isModule ? attributesOf(node).map(({ text }) => text) : [node.text];
  const named = /(?:path\s*=|include!\s*\()\s*"([^"]+)"/.exec(texts.join())?.[1];
  const name = named ?? field(node, 'name')?.text;
  return name ? [`./${name}`, `./${posix.basename(path, '.rs')}/${name}`] : [];
}

/** Names are not followed here, so a test is taken to call each function whose name it holds. */
function codeOf(callback: SyntaxNode, _: Names, file: SourceFile): SyntaxNode[] {
  const functions = descendants(file.root, 'function_item');
  const reached = new Set([callback]);
  for (const each of reached) {
    const words = new Set(each.text.match(/\w+/g));
    for (const other of functions) {
      if (words.has(field(other, 'name')?.text ?? '')) reached.add(other);
    }
  }
  return [...reached].flatMap((each) => descendants(each));
}

function mayAssert({ nodes, calls, file, isTestModule }: TestCode): boolean {
  const importsHelpers = descendants(file.root, 'use_declaration', 'mod_item').some(
    (item) => !field(item, 'body') && item.text.match(/\w+/g)?.some(isTestModule),
  );
  const mayFail = (call: SyntaxNode): boolean =>
    call.type === 'macro_invocation' ? !HARMLESS_MACROS.test(rootNameOf(call)) : importsHelpers;
  return nodes.some(({ type }) => type === 'try_expression') || calls.some(mayFail);
}

/** Whether this is the value that a function or closure ends with. */
function isTail(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (isFunction(parent)) return node.field === 'body';
  if (/^(block|expression_statement)$/.test(parent.type)) {
    return parent.children.at(-1) === node && !parent.text.endsWith(';') && isTail(parent);
  }
  const isBranch = /^(if_expression|else_clause|match_(arm|block|expression))$/.test(parent.type);
  const isSubject = /^(condition|pattern)$/.test(node.field ?? '');
  const isScrutinee = parent.type === 'match_expression' && node.field === 'value';
  return isBranch && !isSubject && !isScrutinee && isTail(parent);
}

const names: NameRules = {
  definers: {},
  isScope: () => true,
  importer: null,
  moduleFrom: () => null,
  importsOf,
};

const tests: TestRules = {
  find: findRustTests,
  codeOf,
  mayAssert,
  missingCode: null,
};

const mutation: MutationRules = {
  isCompiled: true,
  assignmentDeclares: false,
  words: { true: 'true', false: 'false', not: '!' },
  swaps: {},
  environment: /\bcfg!/,
  // The statement is kept as dead code, since a name that is no longer used may stop the build.
  dropped: ({ text }) => `if false { ${text} }`,
  isResult: (node) =>
    node.parent?.type === 'return_expression' ||
    (!/^(if_expression|else_clause|match_\w+|block)$|_(statement|declaration)$/.test(node.type) &&
      isTail(node)),
  typeOfResult: returnTypeAt,
  wrongResult(node, type) {
    const code = asOperand(node);
    if (/^Option</.test(type)) return unshownResult(node, `${code}.filter(|_| false)`);
    if (/^&('\w+ )?str$/.test(type)) return unshownResult(node, `&${code}[..0]`);
    if (!/^(String|Vec<)/.test(type)) return null;
    return unshownResult(node, `{ let mut all = ${code}; all.clear(); all }`);
  },
};

export const rustCode: SyntaxRules = {
  name: 'rust',
  grammars: [{ files: /\.rs$/, name: 'rust' }],
  statements: rustStatements,
  names,
  tests,
  mutation,
  instrumentation: rustInstrumentation,
  inlineTests: rustInlineTests,
};
