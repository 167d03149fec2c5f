import { isParameter, rootNameOf } from '../../syntax/assertions.js';
import { becoming } from '../../syntax/mutators.js';
import {
  definedByAssignment,
  definedByDeclaration,
  definedByVariable,
  type Definition,
} from '../../syntax/names.js';
import {
  argumentsOf,
  descendants,
  enclosingFunction,
  field,
  fieldText,
  stringValue,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type {
  MutationRules,
  NameRules,
  Placement,
  StatementRules,
  SyntaxRules,
  TestRules,
} from '../../syntax/rules.js';
import { findGoTests } from './find-tests.js';
import { goInstrumentation } from './instrument.js';

const LEFT_OUT = /^(package_clause|(import|type)_declaration|empty_statement)$/;

function placementOf(node: SyntaxNode): Placement | null {
  const parent = node.parent?.type;
  if (node.type === 'block' || node.type === 'statement_list') return null;
  if (parent === 'source_file' || node.type === 'const_declaration') return { kind: 'none' };
  if (parent === 'statement_list' || parent === 'block') return { kind: 'before', at: node.start };
  const isElseIf = parent === 'if_statement' && node.field === 'alternative';
  return isElseIf ? { kind: 'block', around: node } : null;
}

function isDeclaration(node: SyntaxNode): boolean {
  if (node.type !== 'var_declaration') return /^(function|method)_declaration$/.test(node.type);
  const givesValue = (spec: SyntaxNode): boolean =>
    field(spec, 'value') !== undefined && field(spec, 'name')?.text !== '_';
  return !descendants(node, 'var_spec').some(givesValue);
}

const statements: StatementRules = {
  isLeftOut: (node) => LEFT_OUT.test(node.type),
  placementOf,
  isDeclaration,
  mainGuard: null,
};

const definedByImport = (node: SyntaxNode): Definition[] => {
  const module = stringValue(field(node, 'path')) ?? '';
  const name =
    fieldText(node, 'name') ||
    module
      .replace(/[./]v\d+$/, '')
      .split('/')
      .pop();
  return [{ name: name ?? '', module, path: [] }];
};

function typeOfResult(node: SyntaxNode): string {
  const declared = field(enclosingFunction(node), 'result');
  if (declared?.type !== 'parameter_list') return declared?.text ?? '';
  const values = node.parent?.children ?? [];
  const isOneEach = values.length === declared.children.length;
  return isOneEach ? fieldText(declared.children[values.indexOf(node)], 'type') : '';
}

/** Beside an error, Go's other results mean nothing. */
function accompaniesError(node: SyntaxNode): boolean {
  const last = node.parent?.children.at(-1);
  return (
    last !== undefined && last !== node && last.text !== 'nil' && typeOfResult(last) === 'error'
  );
}

const names: NameRules = {
  definers: {
    import_spec: definedByImport,
    var_spec: definedByVariable,
    const_spec: definedByVariable,
    short_var_declaration: definedByAssignment,
    function_declaration: definedByDeclaration,
  },
  isScope: () => true,
  importer: null,
  moduleFrom: () => null,
  importsOf: (node) => (node.type === 'import_spec' ? [stringValue(field(node, 'path'))] : []),
};

const tests: TestRules = {
  find: findGoTests,
  codeOf: (callback, inFile) => inFile.reach([callback]),
  // A helper cannot fail a test without being handed its `*testing.T`.
  mayAssert: ({ calls }) =>
    calls.some((call) =>
      [rootNameOf(call), ...argumentsOf(call).map(({ text }) => text)].some((name) =>
        isParameter(call, name),
      ),
    ),
  missingCode: null,
};

const mutation: MutationRules = {
  isCompiled: true,
  assignmentDeclares: false,
  words: { true: 'true', false: 'false', not: '!' },
  swaps: {},
  environment: /\bGO(OS|ARCH)/,
  // The statement is kept as dead code, since a name that is no longer used may stop the build.
  dropped: ({ text }) => `if false { ${text} }`,
  isResult: (node) =>
    node.parent?.type === 'expression_list' &&
    node.parent.parent?.type === 'return_statement' &&
    !accompaniesError(node),
  typeOfResult,
  wrongResult(node, type) {
    if (!/^(error$|\*|\[\]|map\[)/.test(type)) return null;
    // A plain `nil` could leave a name unused.
    return { ...becoming(node, 'nil'), text: `[]${type}{${node.text}, nil}[1]` };
  },
};

export const goCode: SyntaxRules = {
  name: 'go',
  grammars: [{ files: /\.go$/, name: 'go' }],
  statements,
  names,
  tests,
  mutation,
  instrumentation: goInstrumentation,
  inlineTests: null,
};
