import { callsHelper } from '../../syntax/assertions.js';
import { isMainGuard } from '../../syntax/excuses.js';
import {
  definedByAssignment,
  definedByDeclaration,
  definedByVariable,
  type Definition,
} from '../../syntax/names.js';
import {
  ancestors,
  argumentsOf,
  descendants,
  enclosingFunction,
  field,
  fieldText,
  hasToken,
  isFunction,
  nameOf,
  stringValue,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import { parseWith } from '../../syntax/parse.js';
import type { Placement, SourceFile, SyntaxRules } from '../../syntax/rules.js';
import { insertAt, type TextEdit, wrapIn } from '../../syntax/text-edits.js';
import { COUNT, COUNT_BRANCH, MOST_SWITCHES, MOST_TESTS } from '../shared/counters.js';
import { cannotRun, COVERAGE_FILES, readCoverageSettings } from './exclusions.js';
import { findJavaScriptTests } from './find-tests.js';
import { javascriptInlineTests } from './inline-tests.js';
import { javascriptFunctions } from './functions.js';
import { javascriptMutation, WRONG_VALUE_RUNTIME } from './mutation.js';
import { javascriptNewNames } from './new-names.js';

const MAIN_GUARD = /\((require\.main ===? module|import\.meta\.main)\)/;
const LEFT_OUT =
  /^(import_(statement|alias)|(interface|type_alias|ambient|enum)_declaration|type_(annotation|arguments|parameters)|(function|method|abstract_method|index)_signature|implements_clause|hash_bang_line|decorator|empty_statement)$/;
const LISTS = /^(program|statement_block|switch_case|switch_default)$/;
const WITH_BODY = /^(if|for|for_in|while|do)_statement$/;
const VALUE_FIELDS: Readonly<Record<string, string>> = {
  arrow_function: 'body',
  field_definition: 'value',
  public_field_definition: 'value',
};
const DEFAULT_FIELDS: Readonly<Record<string, string>> = {
  required_parameter: 'value',
  optional_parameter: 'value',
  assignment_pattern: 'right',
};
const IN_SOURCE_TESTS = '(import.meta.vitest)';
const IMPORTS = /^\(?(await )?(require|import)\(['"][^'"]*['"]\)\)?[\w$.]*$/;
const EXPORTS = /^(module\.exports|exports)\b/;

function isDefinition(value: SyntaxNode | undefined): boolean {
  return !value || isFunction(value) || value.type === 'class' || IMPORTS.test(value.text);
}

/** `name`, or `{ a, b: c }`. */
function isOnlyNames(value: SyntaxNode | undefined): boolean {
  if (value?.type === 'pair') return isOnlyNames(field(value, 'value'));
  if (value?.type === 'object') return value.children.every(isOnlyNames);
  return isDefinition(value) || /identifier$/.test(value?.type ?? '');
}

function isDeclaration(node: SyntaxNode): boolean {
  const [first] = node.children;
  switch (node.type) {
    case 'export_statement': {
      const declaration = field(node, 'declaration');
      if (!declaration) return isOnlyNames(field(node, 'value'));
      return LEFT_OUT.test(declaration.type) || isDeclaration(declaration);
    }
    case 'if_statement':
      return isMainGuard(node, MAIN_GUARD) || field(node, 'condition')?.text === IN_SOURCE_TESTS;
    case 'lexical_declaration':
    case 'variable_declaration':
      return node.children.every((declarator) => isDefinition(field(declarator, 'value')));
    case 'expression_statement': {
      if (first?.type !== 'assignment_expression') {
        return first?.type === 'string' || first?.type === 'internal_module' || isDefinition(first);
      }
      const right = field(first, 'right');
      const isTopLevel = node.parent?.type === 'program';
      return EXPORTS.test(first.text) ? isOnlyNames(right) : isTopLevel && isDefinition(right);
    }
    default:
      return (
        isDefinition(node) ||
        /^((abstract_)?class_declaration|try_statement|module)$/.test(node.type)
      );
  }
}

function placementOf(node: SyntaxNode): Placement | null {
  const { parent } = node;
  if (!parent || node.type === 'statement_block') return null;
  if (LISTS.test(parent.type) && node.field !== 'value') {
    // Older compilers need `super()` to be the first statement of a constructor.
    const isSuper = node.text.startsWith('super(') && hasToken(node, ';');
    return isSuper ? { kind: 'after', at: node.end } : { kind: 'before', at: node.start };
  }
  const isBody = WITH_BODY.test(parent.type) && /^(body|consequence)$/.test(node.field ?? '');
  if (isBody || parent.type === 'else_clause') return { kind: 'block', around: node };
  const isParameter = [parent.parent, parent].some((each) => each?.type === 'formal_parameters');
  const valueField = VALUE_FIELDS[parent.type] ?? (isParameter && DEFAULT_FIELDS[parent.type]);
  return node.field === valueField ? { kind: 'expression', around: node } : null;
}

// A bundler must find no import in this, and in a page it does nothing.
const runtime = (trace: string): string => `${WRONG_VALUE_RUNTIME}
function ${COUNT_BRANCH}(counter, wanted, value) {
  if (!value === !wanted) ${COUNT}(counter);
  return value;
}
function ${COUNT}(counter, places) {
  try {
    var world = globalThis, process = world.process, state = ${COUNT}.state;
    if (!process) return;
    if (!state) {
      var fs = process.getBuiltinModule ? process.getBuiltinModule('fs') : module[['require'].join()]('fs');
      var circus = Object.getOwnPropertySymbols(world).find(function (key) { return /JEST_STATE/.test(String(key)); });
      state = ${COUNT}.state = { append: fs.appendFileSync, circus: circus, seen: [], switches: [] };
    }
    var jest = world[Symbol.for('$$jest-matchers-object')], vitest = world.__vitest_worker__, file = '', test;
    if (vitest) {
      file = vitest.filepath;
      test = vitest.current && vitest.current.type === 'test' && vitest.current;
    } else if (jest) {
      file = jest.state.testPath;
      test = state.circus && world[state.circus].currentlyRunningTest;
    } else if (process.env.NODE_TEST_CONTEXT) file = process.argv[1];
    var where = file ? file + '\\t' + (test && !test.concurrent ? test.name : '') : process.env.COUNTERCHECK_TEST || '\\t';
    if (places) {
      where = where.replace(/\\n/g, ' ');
      if (!places.some(function (place) { return where.slice(-place.length) === place; })) return false;
      if ((state.switches[counter] = (state.switches[counter] || 0) + 1) > ${MOST_SWITCHES}) return false;
    }
    var seen = state.seen[counter] || (state.seen[counter] = new Set());
    if (seen.has(where) || seen.size > ${MOST_TESTS}) return !!places;
    if (seen.add(where).size > ${MOST_TESTS}) where = '\\t';
    state.append(${trace}, counter + '\\t' + where.replace(/\\n/g, ' ') + '\\n');
    return !!places;
  } catch (error) {}
}
`;

// A function may be sent as text to a browser or a worker, where the runtime is not.
const count = (args: string | number): string =>
  `typeof ${COUNT} === 'function' && ${COUNT}(${args})`;
const SAFE_BRANCH = `(typeof ${COUNT_BRANCH} === 'function' ? ${COUNT_BRANCH} : function () { return arguments[2]; })`;

/** Runs `first`, the file and then `code`, and keeps linters and type checkers out of the file. */
function onLoad({ source }: SourceFile, code: string, first = ''): TextEdit[] {
  const top = /^#![^\n]*\n/.exec(source)?.[0].length ?? 0;
  return [
    insertAt(top, `// @ts-nocheck\n/* eslint-disable */\n${first}`),
    insertAt(source.length, `\n;${code}\n`),
  ];
}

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

const OPPOSITES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  expect: { rejects: 'resolves', resolves: 'rejects' },
  assert: { rejects: 'doesNotReject', doesNotReject: 'rejects' },
};

function invertUnawaited({ type, children: [call] }: SyntaxNode): TextEdit | undefined {
  if (type !== 'expression_statement' || call?.type !== 'call_expression') return undefined;
  const opposites = OPPOSITES[/^(?:\w+\.)?(expect|assert)\b/.exec(call.text)?.[1] ?? ''];
  for (let link = field(call, 'function'); link; link = field(link, 'object')) {
    const word = field(link, 'property');
    if (word && opposites && Object.hasOwn(opposites, word.text))
      return { start: word.start, end: word.end, text: opposites[word.text] ?? '' };
  }
  return undefined;
}

/** A member is as public as its class. */
function isPublic(name: string, node: SyntaxNode, file: SourceFile): boolean {
  if (/^[_#]/.test(name) || node.text.startsWith('private ')) return false;
  const owner = node.parent?.type === 'class_body' ? node.parent.parent : null;
  if (owner) return isPublic(nameOf(owner), ancestors(owner, file.root).at(-1) ?? owner, file);
  const exports = (it: SyntaxNode): boolean =>
    it.type === 'export_statement' || EXPORTS.test(it.text);
  const lists = file.root.children.filter((it) => exports(it) && !field(it, 'declaration'));
  const wanted = /^([\w$]+)\.(prototype\.)?[\w$]+ =/.exec(node.text)?.[1] ?? name;
  const isListed = (it: SyntaxNode): boolean => it.text === wanted && !enclosingFunction(it);
  return exports(node) || lists.some((list) => descendants(list).some(isListed));
}

const definedByImport = (node: SyntaxNode): Definition[] => {
  const module = stringValue(descendants(node, 'string').find((text) => text.field === 'source'));
  return descendants(node, 'identifier').flatMap(({ text: name, parent }) => {
    if (module === null || !parent) return [];
    const path = parent.type === 'import_specifier' ? [nameOf(parent)] : [];
    return (field(parent, 'alias')?.text ?? name) === name ? [{ name, module, path }] : [];
  });
};

export const javascriptCode: SyntaxRules = {
  name: 'javascript',
  grammars: [
    // The grammars of TypeScript and JSX only add node types to JavaScript's own.
    { files: /\.([cm]?js|jsx)$/, name: 'javascript' },
    { files: /\.[cm]?ts$/, name: 'typescript' },
    { files: /\.tsx$/, name: 'tsx' },
  ],
  functions: javascriptFunctions,
  statements: {
    isLeftOut: (node) =>
      LEFT_OUT.test(node.type) ||
      (node.field === 'consequence' && field(node.parent, 'condition')?.text === IN_SOURCE_TESTS),
    placementOf,
    isDeclaration,
    cannotRun,
    coverageSettings: {
      files: COVERAGE_FILES,
      async read(name, text) {
        // In brackets, JSON is an expression.
        const code = text.trimStart().startsWith('{') ? `(${text})` : text;
        return readCoverageSettings(name, await parseWith(javascriptCode, 'settings.ts', code));
      },
    },
    platforms: {
      question:
        /\b(process|os|Deno\.build)\.(platform|arch|type|os)\b|['"](node:)?(os|process)['"]|= process;?$/,
      version: /\bprocess\.versions?\b|\btypeof (Deno|Bun)\b/,
    },
    mainGuard: MAIN_GUARD,
    pragma: /\b(istanbul|[cv]8) ignore (next|if|else)/,
  },
  names: {
    definers: {
      import_statement: definedByImport,
      variable_declarator: definedByVariable,
      assignment_expression: definedByAssignment,
      function_declaration: definedByDeclaration,
      class_declaration: definedByDeclaration,
    },
    importer: IMPORTER,
    moduleFrom(call) {
      const [module] = argumentsOf(call);
      const isImport = module && IMPORTER.test(fieldText(call, 'function'));
      return isImport ? { module: stringValue(module), path: [] } : null;
    },
    importsOf,
  },
  exports: {
    isPublic,
    lists: () =>
      /(?<=^export )(\{[^}]*|\*.*|default|(async )?(function\*?|const|let|class) [\w$]+)/gm,
  },
  tests: {
    find: findJavaScriptTests,
    mayAssert: (code) =>
      code.test.node.text.includes('@ts-expect-error') ||
      callsHelper(
        code,
        /chai|sinon|nock|tap|ava$/,
        (name) => /^(require|open|print)$/.test(name) || name in globalThis,
      ),
    // A call is an expression, and needs no semicolon before it.
    failureAt: () => 'JSON.parse("planted failure")',
    invertUnawaited,
    missingCode: /\b(is not a (function|constructor)|Cannot find module)\b/,
    newNames: javascriptNewNames,
  },
  mutation: javascriptMutation,
  instrumentation: {
    count,
    beforeExpression: (call, node) => wrapIn(node, `(${call}, `, ')'),
    countBranch: (counter, wanted, node) =>
      wrapIn(node, `${SAFE_BRANCH}(${counter}, ${Number(wanted)}, (`, '))'),
    addRuntime: (file, trace, loadCounter) => ({
      edits: onLoad(file, `${count(loadCounter)};${runtime(trace)}`),
      files: [],
    }),
    // A page goes on after an error, so the error must come before the file has done its work.
    failOnLoad: (file) => onLoad(file, '', 'throw new Error("loaded");\n'),
    failOnCall: (mark) => `void function () { throw new Error('${mark}'); }()`,
    addSwitch: ({ node, text, isStatement, args }) =>
      isStatement
        ? wrapIn(node, `if (${count(args)}) { ${text} } else `)
        : wrapIn(node, `(${count(args)} ? (${text}) : (`, '))'),
    knowsFileUnder: ['jest', 'vitest', 'node:test'],
  },
  inlineTests: javascriptInlineTests,
};
