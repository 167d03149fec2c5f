import { descendants } from '../../syntax/nodes.js';
import type { FileRules } from '../file-rules.js';

const CATCHES_ASSERTIONS = /\b(AssertionError|(Base)?Exception|failureException)\b/;

export const pythonFiles: FileRules = {
  source: /\.py$/,
  packageManifest: /^(pyproject\.toml|setup\.py)$/,
  tests: {
    sure: /(^|\/)(test_[^/]*|conftest)\.py$/,
    likely: /(^|\/)(test_[^/]*|tests?|conftest)\.py$/,
  },
  assertions: /raises/,
  skips: /xfail|expectedFailure/,
  // Doctests share their files with the source.
  testsInSource: true,
  failureMark: /\bmark\.xfail\b|\bexpectedFailure\b/,
  testGlobs: [
    [/_test\.py$/, '*$&'],
    [/^test_.*\.py$/, 'test_*.py'],
    [/^tests?\.py$/, '$&'],
  ],
  // `test_utils.py` is often part of the product.
  doubtfulTests: { names: /\.py$/, text: /^[ \t]*(async )?def test/m },
  testFramework:
    /^[ \t]*(import|from) (_?pytest|unittest|mock|hypothesis|factory|(django|rest_framework)\.test)\b/m,
  publishes: (path, manifest) =>
    /^\[build-system\]|\bsetup\(/m.test(manifest) && !/^test\w*\/|\/tests\//.test(path),
  generated: /(^|\/)_version\.py$|[._]pb2\w*\.py$/,
  config: /(^|\/)(setup|noxfile)\.py$/,
  scripts: /^fabfile\.\w+$/,
  indexFile: /^__init__(\.pyi?)?$/,
  imports: { fromRoot: (name) => name, searchesOwnFolder: true },
  hints: {
    runnerNames: /pytest|py\.test|unittest/,
    runnerVariables: /PYTEST_(CURRENT_TEST|VERSION|XDIST_WORKER)/,
    modeVariables: /\bFLASK_ENV$/,
    commandLine: /^sys\.(argv|modules)\b/,
    stack: /^(inspect\.(stack|currentframe)|sys\._getframe|traceback\.\w+_stack)\b/,
    telltales: [{ word: /^"_?(pytest|py\.test|unittest)$/, source: /^sys\.modules\.get$/ }],
    // A name already starts with its module.
    prefixOf: () => '',
    runnerMember: /^(sys\.modules\.)?(_?pytest|unittest(?!\.mock))([./][^(]*)?$/,
    runnerControl: /^(pytest\.(skip|xfail|exit)|_pytest\..*|unittest\.(case\.)?SkipTest)$/,
    servesRunner: /^(import|from) (_?pytest|unittest)\b/m,
    setter: /^(setattr|(unittest\.)?mock\.patch\.object)$/,
    loader: /^(__import__|importlib\.import_module|sys\.modules(\.get)?|open)$/,
    testModule: /^[./]*conftest([./]|$)/,
    callerData: /\.f_(globals|locals)\.(?!__)\w/,
    equalityMethod: /\b__eq__["']?$/,
    wildcard: /^(unittest\.)?mock\.ANY$/,
    raisedBy: ({ type, children }) => (type === 'raise_statement' ? children[0] : undefined),
    values: {
      scalars: /integer|float/,
      containers:
        /list|tuple|set|dictionary|expression_list|unary_operator|(case|union|tuple|list)_pattern/,
      cases: /case_clause/,
      nothing: /None/,
      conversions: /int|print/,
    },
    branchOf: ({ type, children }) =>
      type === 'conditional_expression' && [children[1], children[0]],
    silencers: {
      words: /mypy:|pylint:|noqa|type: *ignore/i,
      directives: [
        { pattern: /^#\s*(mypy:\s*ignore-errors|pylint:\s*skip-file)\b(?!\s*=\s*false)/i },
        { pattern: /^#\s*(pylint:\s*disable\s*=\s*all)\b/i, endedBy: /pylint:\s*enable\s*=\s*all/ },
        { pattern: /^#\s*((?:ruff|flake8)\s*:\s*noqa)\b(?!\s*:\s*\w)/i },
        { pattern: /^#\s*(type:\s*ignore)\s*$/, mustLead: true },
      ],
    },
    handlers: {
      words: /\b(try|suppress)\b/,
      catches: ({ type, children }) =>
        type === 'except_clause' &&
        (children.length === 1 || CATCHES_ASSERTIONS.test(children[0]?.text ?? '')),
      suppresses: ({ type, children }) =>
        type === 'with_statement' &&
        descendants(children[0], 'call').some(
          ({ text }) => /^(\w+\.)?suppress\(/.test(text) && CATCHES_ASSERTIONS.test(text),
        ),
      logs: /^(print|log|warn|traceback\.|pytest\.(skip|xfail)|self\.skipTest)/,
    },
  },
};
