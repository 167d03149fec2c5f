import type { HarnessRules } from './harness-rules.js';

// Type checkers and linters. They report no tests, but what steers them is harness all the same.

const SCRIPT = '{js,cjs,mjs,ts,cts,mts}';
const RC = '{,.js,.cjs,.mjs,.json,.json5,.yaml,.yml,.toml}';

/** `start` is a pattern for the program, and for any arguments that make it a check. */
function checker(
  start: string,
  files: readonly string[],
  manifestKeys: HarnessRules['manifestKeys'] = {},
): HarnessRules {
  return {
    command: new RegExp(String.raw`(^|[\s/])(${start})(@\S+)?(\s|$)`),
    config: [],
    sharedConfig: files.map((name) => `**/${name}`),
    shadows: [],
    manifestKeys,
  };
}

/** `python -m name` prefers a module in the working folder to the installed one. */
function pythonChecker(...[name, ...rest]: Parameters<typeof checker>): HarnessRules {
  return { ...checker(name, ...rest), shadows: name.split('|').map((each) => `${each}{,.py}`) };
}

const TYPESCRIPT = String.raw`(vue-)?tsc|tsgo|tsd|tstyche|svelte-check`;

/** Its settings are locked key by key, since a tsconfig also says how to build. */
export const typescript = checker(String.raw`${TYPESCRIPT}|vitest\s.*typecheck\S*`, []);

/** Tests that are never run, only type-checked. Vitest's config can switch that on. */
export const typeTests = checker(`${TYPESCRIPT}|vitest`, [
  '*.{tst,test-d,spec-d}.{ts,cts,mts,tsx}',
  '{test-d,typetests,__typetests__}',
]);

export const CHECKERS: readonly HarnessRules[] = [
  typescript,
  typeTests,
  checker('tsd', [], { 'package.json': ['tsd'] }),
  checker('tstyche', ['tstyche{,.config}.json']),
  checker(
    String.raw`eslint|(next|expo|vue-cli-service)\s+lint`,
    [`eslint.config.${SCRIPT}`, `.eslintrc${RC}`, '.eslintignore', 'eslint-suppressions.json'],
    { 'package.json': ['eslintConfig', 'eslintIgnore'] },
  ),
  checker('xo', [`{xo.config,.xo-config}.${SCRIPT}`, '.xo-config{,.json}'], {
    'package.json': ['xo'],
  }),
  checker('standard', [], { 'package.json': ['standard'] }),
  checker('biome', ['{,.}biome.{json,jsonc}']),
  checker('oxlint', ['.oxlintrc.{json,jsonc}', `oxlint.config.${SCRIPT}`, '.eslintignore']),
  checker('stylelint', [`stylelint.config.${SCRIPT}`, `.stylelintrc${RC}`, '.stylelintignore'], {
    'package.json': ['stylelint'],
  }),
  checker(
    String.raw`prettier\s(.*\s)?(--check|-c|--list-different|-l)`,
    [`prettier.config.${SCRIPT}`, `.prettierrc${RC}`, '.prettierignore', '.editorconfig'],
    { 'package.json': ['prettier'] },
  ),
  pythonChecker('mypy', ['{,.}mypy.ini'], {
    'pyproject.toml': ['tool.mypy'],
    'setup.cfg': ['mypy*'],
  }),
  pythonChecker('pyright|basedpyright', ['pyrightconfig.json'], {
    'pyproject.toml': ['tool.pyright', 'tool.basedpyright'],
  }),
  pythonChecker('ruff', ['{,.}ruff.toml'], { 'pyproject.toml': ['tool.ruff'] }),
  pythonChecker('black', [], { 'pyproject.toml': ['tool.black'] }),
  pythonChecker('flake8', ['.flake8'], {
    'pyproject.toml': ['tool.flake8'],
    'setup.cfg': ['flake8*'],
    'tox.ini': ['flake8*'],
  }),
  pythonChecker('pylint', ['{,.}pylintrc{,.toml}'], {
    'pyproject.toml': ['tool.pylint'],
    'setup.cfg': ['pylint*'],
    'tox.ini': ['pylint*'],
  }),
  checker(String.raw`cargo\s+([+-]\S+\s+)*clippy`, ['{,.}clippy.toml', '.cargo/config{,.toml}'], {
    'Cargo.toml': ['lints', 'workspace.lints'],
  }),
  checker(String.raw`cargo\s+([+-]\S+\s+)*fmt|rustfmt`, ['{,.}rustfmt.toml']),
  checker('golangci-lint', ['.golangci.{yml,yaml,toml,json}']),
  checker('staticcheck', ['staticcheck.conf']),
  checker('rubocop|standardrb', ['.rubocop{,.yml,_todo.yml}', '.standard{,_todo}.yml']),
  checker(String.raw`phpstan(\.phar)?`, ['{,.}phpstan*.neon{,.dist}', 'phpstan-baseline.php']),
  checker('psalm', ['psalm{,-baseline}.xml{,.dist}']),
  checker('phpcs', ['{,.}phpcs.xml{,.dist}']),
];
