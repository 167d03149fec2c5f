import { callsHelper } from '../../syntax/assertions.js';
import { resultBecoming, returnTypeAt } from '../../syntax/mutators.js';
import {
  definedByAssignment,
  definedByDeclaration,
  definedByPattern,
  type Definition,
} from '../../syntax/names.js';
import { argumentsOf, field, fieldText, stringValue, type SyntaxNode } from '../../syntax/nodes.js';
import type { MutationRules, NameRules, SyntaxRules, TestRules } from '../../syntax/rules.js';
import { findPythonTests } from './find-tests.js';
import { pythonInstrumentation } from './instrument.js';
import { pythonStatements } from './statements.js';

const BUILT_INS =
  /^(__import__|print|format|len|str|repr|int|float|bool|bytes|list|dict|set|tuple|range|sorted|zip|enumerate|open|type|isinstance|min|max|sum|abs|round)$/;

function importsOf(node: SyntaxNode): (string | undefined)[] {
  const toPath = (name: string): string =>
    name.replace(/^\.+|\./g, (dots, at) => (at > 0 ? '/' : `./${'../'.repeat(dots.length - 1)}`));
  if (
    node.type === 'call' &&
    /(import_module|__import__)$/.test(field(node, 'function')?.text ?? '')
  ) {
    return [toPath(stringValue(argumentsOf(node)[0]) ?? '')];
  }
  if (!/^import(_from)?_statement$/.test(node.type)) return [];
  const from = toPath(field(node, 'module_name')?.text ?? '');
  const names = node.children
    .filter((child) => child.field === 'name')
    .map((child) => toPath((field(child, 'name') ?? child).text));
  return [from, ...names.map((name) => (from ? `${from.replace(/\/$/, '')}/${name}` : name))];
}

const definedByImport = (node: SyntaxNode): Definition[] => {
  const from = field(node, 'module_name')?.text;
  return node.children.slice(from ? 1 : 0).map((imported) => {
    const written = field(imported, 'name')?.text ?? imported.text;
    const alias = field(imported, 'alias')?.text;
    // A plain `import a.b` defines `a`.
    const path = written.split('.').slice(0, alias ? undefined : 1);
    const name = alias ?? path[0] ?? '';
    return { name, module: from ?? written, path: [...(from?.split('.') ?? []), ...path] };
  });
};

const names: NameRules = {
  definers: {
    import_statement: definedByImport,
    import_from_statement: definedByImport,
    assignment: definedByAssignment,
    augmented_assignment: definedByAssignment,
    delete_statement: (node) => definedByPattern(node.children[0]),
    function_definition: definedByDeclaration,
    class_definition: definedByDeclaration,
  },
  isScope: ({ parent }) => parent?.type.endsWith('_definition') === true,
  importer: /^__import__$|\b(importorskip|import_module)$/,
  moduleFrom(call) {
    const isImport = /^(__import__|(importlib\.)?import_module)$/.test(fieldText(call, 'function'));
    const module = isImport && stringValue(argumentsOf(call)[0]);
    // A module's name is also the start of the names of its members.
    return module ? { module, path: [module] } : null;
  },
  importsOf,
};

const tests: TestRules = {
  find: findPythonTests,
  codeOf: (callback, inFile) => inFile.reach([callback]),
  mayAssert: (code) => callsHelper(code, (name) => BUILT_INS.test(name)),
  missingCode: /\b(ImportError|ModuleNotFoundError|module '[^']*' has no attribute)\b/,
};

const mutation: MutationRules = {
  isCompiled: false,
  assignmentDeclares: true,
  words: { true: 'True', false: 'False', not: 'not ' },
  swaps: {
    is: 'is not',
    'is not': 'is',
    in: 'not in',
    'not in': 'in',
    and: 'or',
    or: 'and',
    '//': '*',
  },
  environment: /\b(version_info|PY[23])/,
  dropped: () => 'pass',
  isResult: ({ parent }) => parent?.type === 'return_statement',
  typeOfResult: returnTypeAt,
  wrongResult: (node, type) => (/void|^None$/.test(type) ? null : resultBecoming(node, 'None')),
};

export const pythonCode: SyntaxRules = {
  name: 'python',
  grammars: [{ files: /\.py$/, name: 'python' }],
  statements: pythonStatements,
  names,
  tests,
  mutation,
  instrumentation: pythonInstrumentation,
  inlineTests: null,
};
