import { callsHelper } from '../../syntax/assertions.js';
import { resultBecoming, returnTypeAt } from '../../syntax/mutators.js';
import {
  definedByAssignment,
  definedByDeclaration,
  definedByVariable,
  type Definition,
} from '../../syntax/names.js';
import {
  argumentsOf,
  descendants,
  field,
  fieldText,
  hasToken,
  stringValue,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type { MutationRules, NameRules, SyntaxRules, TestRules } from '../../syntax/rules.js';
import { findJavaScriptTests } from './find-tests.js';
import { javascriptInstrumentation } from './instrument.js';
import { javascriptStatements } from './statements.js';

const IMPORTER = /^(require|import)$/;
const LOADER = /^(require(\.resolve)?|import|URL|createRequire\(.*\))$/;

/** A computed path may be that of any file in the folder which it starts with. */
function pathIn(argument: SyntaxNode | undefined): string | undefined {
  const folder = /^['"`]([^'"`$]*\w\/)/.exec(argument?.text ?? '')?.[1];
  return stringValue(argument) ?? (folder && `${folder}*`);
}

function importsOf(node: SyntaxNode): (string | null | undefined)[] {
  const source = field(node, 'source');
  if (source)
    return hasToken(node.type === 'import_require_clause' ? node.parent : node, 'type')
      ? []
      : [stringValue(source)];
  const callee = field(node, 'function') ?? field(node, 'constructor');
  return callee && LOADER.test(callee.text) ? [pathIn(argumentsOf(node)[0])] : [];
}

const definedByImport = (node: SyntaxNode): Definition[] => {
  const module = stringValue(descendants(node, 'string').find((text) => text.field === 'source'));
  return descendants(node, 'identifier').flatMap(({ text: name, parent }) => {
    if (module === null || !parent) return [];
    const path = parent.type === 'import_specifier' ? [fieldText(parent, 'name')] : [];
    return (field(parent, 'alias')?.text ?? name) === name ? [{ name, module, path }] : [];
  });
};

const names: NameRules = {
  definers: {
    import_statement: definedByImport,
    variable_declarator: definedByVariable,
    assignment_expression: definedByAssignment,
    function_declaration: definedByDeclaration,
    class_declaration: definedByDeclaration,
  },
  isScope: () => true,
  importer: IMPORTER,
  moduleFrom(call) {
    const [module] = argumentsOf(call);
    const isImport = module && IMPORTER.test(fieldText(call, 'function'));
    return isImport ? { module: stringValue(module), path: [] } : null;
  },
  importsOf,
};

const tests: TestRules = {
  find: findJavaScriptTests,
  codeOf: (callback, inFile) => inFile.reach([callback]),
  mayAssert: (code) =>
    code.test.node.text.includes('@ts-expect-error') ||
    callsHelper(code, (name) => /^(require|open|print)$/.test(name) || name in globalThis),
  missingCode: /\b(is not a (function|constructor)|Cannot find module)\b/,
};

const mutation: MutationRules = {
  isCompiled: false,
  assignmentDeclares: false,
  words: { true: 'true', false: 'false', not: '!' },
  swaps: { '===': '!==', '!==': '===', '??': '&&' },
  environment: /\b(NODE_ENV|typeof (window|document|global\w*|self|process|[A-Z]\w*))/,
  dropped: () => '{}',
  isResult: ({ parent, type, field: role }) =>
    parent?.type === 'return_statement' ||
    (parent?.type === 'arrow_function' && role === 'body' && type !== 'statement_block'),
  typeOfResult: returnTypeAt,
  wrongResult(node, type) {
    // What an arrow function's call returns may well be nothing already.
    const mayBeNothing =
      type === '' && /call|await/.test(node.type) && node.parent?.type === 'arrow_function';
    return mayBeNothing || type.includes('void') ? null : resultBecoming(node, 'undefined');
  },
};

export const javascriptCode: SyntaxRules = {
  name: 'javascript',
  grammars: [
    // The grammars of TypeScript and JSX only add node types to JavaScript's own.
    { files: /\.([cm]?js|jsx)$/, name: 'javascript' },
    { files: /\.[cm]?ts$/, name: 'typescript' },
    { files: /\.tsx$/, name: 'tsx' },
  ],
  statements: javascriptStatements,
  names,
  tests,
  mutation,
  instrumentation: javascriptInstrumentation,
  inlineTests: null,
};
