import { callsHelper } from '../../syntax/assertions.js';
import { isMainGuard } from '../../syntax/excuses.js';
import {
  definedByAssignment,
  definedByDeclaration,
  definedByPattern,
  type Definition,
} from '../../syntax/names.js';
import {
  ancestors,
  argumentsOf,
  descendants,
  field,
  fieldText,
  nameOf,
  stringValue,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type { Placement, SourceFile, SyntaxRules } from '../../syntax/rules.js';
import { insertAt, type TextEdit, wrapIn } from '../../syntax/text-edits.js';
import { COUNT, COUNT_BRANCH, MOST_SWITCHES, MOST_TESTS } from '../shared/counters.js';
import { declareUtf8 } from './encoding.js';
import { cannotRun, readCoverageSettings } from './exclusions.js';
import { findPythonTests } from './find-tests.js';
import { pythonInlineTests } from './inline-tests.js';
import { pythonFunctions } from './functions.js';
import { pythonMutation, WRONG_VALUE_RUNTIME } from './mutation.js';
import { pythonNewNames } from './new-names.js';

const MAIN_GUARD = /__name__ == ['"]__main__['"]/;
const LEFT_OUT =
  /^((import|import_from|future_import|global|nonlocal|pass|type_alias)_statement|type|type_parameter|decorator)$/;
const DEFINITIONS = /^((function|class|decorated)_definition|try_statement)$/;

/** No statement can share a line with the head of a compound one, but its first expression runs first. */
function headOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'with_statement') {
    const value = field(descendants(node.children[0], 'with_item')[0], 'value');
    const item = value?.type === 'parenthesized_expression' ? value.children[0] : value;
    return item?.type === 'as_pattern' ? item.children[0] : item;
  }
  if (node.type === 'for_statement') return field(node, 'right');
  return field(node, 'condition') ?? field(node, 'subject');
}

function placementOf(node: SyntaxNode): Placement | null {
  const parent = node.parent?.type ?? '';
  if (parent.endsWith('default_parameter') && node.field === 'value') {
    return { kind: 'expression', around: node };
  }
  const isListed = /^(module|block)$/.test(parent) && node.type !== 'case_clause';
  if (!isListed && node.type !== 'elif_clause') return null;
  const head = headOf(node);
  return head ? { kind: 'expression', around: head } : { kind: 'before', at: node.start };
}

/** `if TYPE_CHECKING:`, in a file that does not switch it on itself. */
function isForTypeCheckers(node: SyntaxNode | null): boolean {
  if (!node || !/^(\w+\.)?TYPE_CHECKING$/.test(fieldText(node, 'condition'))) return false;
  return !/\bTYPE_CHECKING *(: *\w+ *)?=(?! *False\b)/.test(ancestors(node).at(-1)?.text ?? '');
}

function isDeclaration(node: SyntaxNode): boolean {
  const {
    type,
    children: [first],
  } = node;
  if (type === 'if_statement') return isMainGuard(node, MAIN_GUARD) || isForTypeCheckers(node);
  if (type !== 'expression_statement') return DEFINITIONS.test(type);
  if (first?.type !== 'assignment')
    return /^((concatenated_)?string|ellipsis)$/.test(first?.type ?? '');
  const isAboutModule = /^(__(all|version|author|slots)__|TYPE_CHECKING)\b/.test(first.text);
  const isAboutTypes =
    /^\w+\s*(:\s*(\w+\.)?TypeAlias\b|=\s*(\w+\.)?((TypeVar(Tuple)?|ParamSpec|NewType|TypedDict)\(|(Union|Optional|Literal|Callable)\[))/;
  return !field(first, 'right') || isAboutModule || isAboutTypes.test(first.text);
}

const runtime = (trace: string): string => `${WRONG_VALUE_RUNTIME}
def ${COUNT_BRANCH}(counter, wanted, value):
    try:
        if (not value) == (not wanted):
            ${COUNT}(counter)
    except Exception:
        pass
    return value
def ${COUNT}(counter, only=None, seen={}, switches={}, os=__import__("os"), len=__import__("builtins").len):
    try:
        test = os.environ.get("COUNTERCHECK_TEST") or os.environ.get("PYTEST_CURRENT_TEST") or "\\t"
        tests = seen.setdefault(counter, {})
        if only is None and (test in tests or len(tests) > ${MOST_TESTS}):
            return
        places = [test]
        if "\\t" not in test:
            place, _, phase = test.rpartition(" ")
            # What a fixture makes may serve later tests too.
            places = [place.replace("::", "\\t", 1)] + (["\\t"] if phase != "(call)" else [])
        if only is not None:
            if places[-1] not in only:
                return False
            switches[counter] = switches.get(counter, 0) + 1
            if test in tests:
                return switches[counter] <= ${MOST_SWITCHES}
        tests[test] = None
        if len(tests) > ${MOST_TESTS}:
            places = ["\\t"]
        posix = __import__("posix")
        trace = posix.open(${trace}, posix.O_WRONLY | posix.O_APPEND)
        posix.write(trace, "".join("%d\\t%s\\n" % (counter, each.replace("\\n", " ")) for each in places).encode("utf-8", "replace"))
        posix.close(trace)
        return only is not None
    except Exception:
        pass
`;

const count = (args: string | number): string => `${COUNT}(${args})`;

/** Runs `code` as the file loads. The docstring and `__future__` imports must stay before it. */
function onLoad({ root, source }: SourceFile, code: string): TextEdit[] {
  const isPreamble = (node: SyntaxNode, at: number): boolean =>
    node.type === 'future_import_statement' ||
    (at === 0 && /string$/.test(node.children[0]?.type ?? ''));
  const first = root.children.find((node, at) => !isPreamble(node, at));
  // The first statement may share its line with the preamble.
  return [insertAt(first?.start ?? source.length, `\n${code}\n`)];
}

const BUILT_INS =
  /^(__import__|print|format|len|str|repr|int|float|bool|bytes|list|dict|set|tuple|range|sorted|zip|enumerate|open|type|isinstance|min|max|sum|abs|round)$/;

function importsOf(node: SyntaxNode): (string | undefined)[] {
  const toPath = (name: string): string =>
    name.replace(/^\.+|\./g, (dots, at) => (at > 0 ? '/' : `./${'../'.repeat(dots.length - 1)}`));
  if (node.type === 'call' && /(import_module|__import__)$/.test(fieldText(node, 'function'))) {
    return [toPath(stringValue(argumentsOf(node)[0]) ?? '')];
  }
  if (!/^import(_from)?_statement$/.test(node.type)) return [];
  const from = toPath(fieldText(node, 'module_name'));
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

export const pythonCode: SyntaxRules = {
  name: 'python',
  grammars: [{ files: /\.py$/, name: 'python' }],
  functions: pythonFunctions,
  statements: {
    isLeftOut: (node) =>
      LEFT_OUT.test(node.type) || (node.field === 'consequence' && isForTypeCheckers(node.parent)),
    placementOf,
    isDeclaration,
    cannotRun,
    mainGuard: MAIN_GUARD,
    coverageSettings: {
      files: /(^|\/)(\.coveragerc|setup\.cfg|tox\.ini|pyproject\.toml)$/,
      read: readCoverageSettings,
    },
    platforms: {
      question: /\b(sys\.platform|os\.name|platform\.(system|machine)|(sys|platform) import)\b/,
      version: /\b(version_info|PY[23]\d*|PYPY|python_implementation|sys\.implementation)\b/,
    },
  },
  names: {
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
      const isImport = /^(__import__|(importlib\.)?import_module)$/.test(
        fieldText(call, 'function'),
      );
      const module = isImport && stringValue(argumentsOf(call)[0]);
      // A module's name is also the start of the names of its members.
      return module ? { module, path: [module] } : null;
    },
    importsOf,
  },
  exports: {
    isPublic: (name, node) =>
      ![name, ...ancestors(node).map(nameOf)].some((it) => /^_(?!_\w+__$)/.test(it)),
    lists: (path) =>
      path.endsWith('__init__.py') ? /(?<=^from \.\S* import )(\([^)]*|.*)/gm : undefined,
    innerModule: /(^|\/)_(?!_init__)/,
  },
  tests: {
    find: findPythonTests,
    mayAssert: (code) => callsHelper(code, /hypothesis|tap/, (name) => BUILT_INS.test(name)),
    failureAt: () => 'exec("raise AssertionError")',
    missingCode: /\b(ImportError|ModuleNotFoundError|module '[^']*' has no attribute)\b/,
    newNames: pythonNewNames,
  },
  mutation: pythonMutation,
  instrumentation: {
    count,
    beforeExpression: (call, node) => wrapIn(node, `(${call} or (`, '))'),
    countBranch: (counter, wanted, node) =>
      wrapIn(node, `${COUNT_BRANCH}(${counter}, ${Number(wanted)}, (`, '))'),
    addRuntime: (file, trace, loadCounter) => ({
      edits: onLoad(file, runtime(trace) + count(loadCounter)),
      files: [],
    }),
    failOnLoad: (file) => onLoad(file, 'raise RuntimeError("loaded")'),
    addSwitch({ node, text, isStatement, args, source }) {
      if (!isStatement) return wrapIn(node, `((${text}) if ${count(args)} else (`, '))');
      const indent = source.slice(source.lastIndexOf('\n', node.start) + 1, node.start);
      return /\S/.test(indent) ? null : wrapIn(node, `if ${count(args)}: ${text}\n${indent}else: `);
    },
    knowsFileUnder: ['pytest'],
  },
  declareUtf8,
  inlineTests: pythonInlineTests,
};
