import { posix } from 'node:path';
import { parentFolders } from '../../lib/globs.js';
import { possibleCommands } from '../../lib/shell.js';
import type { Ecosystem, Scripts } from '../project-rules.js';
import {
  type Project,
  type StarterCheck,
  testGlobOf,
  type ToolStep,
  within,
} from '../shared/starter.js';
import { type Stated, textOf } from '../shared/stated.js';
import { readManifest, tableAt } from '../shared/tables.js';
import { javascriptFiles } from './files.js';
import { packageScripts, reachOf } from './package-scripts.js';
import {
  checksFromScript,
  findTestScript,
  type Manager,
  runProgram,
  scriptCalledBy,
  statedChecks,
} from './script-checks.js';

const LOCK_FILES = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};
const MANAGERS = ['pnpm', 'yarn', 'npm', 'bun'] as const;
const RUNNERS = {
  vitest: 'vitest run',
  jest: 'jest',
  mocha: 'mocha',
  ava: 'ava',
  jasmine: 'jasmine',
  tap: 'tap',
};

const manifestOf = (project: Project): Record<string, unknown> =>
  tableAt(readManifest(project, 'package.json'));

const hasLock = (project: Project, manager: Manager): boolean =>
  LOCK_FILES[manager].some((name) => project.files.includes(name));

const hasWorkspaces = (project: Project): boolean =>
  'workspaces' in manifestOf(project) || /^packages:/m.test(project.read('pnpm-workspace.yaml'));

const scriptsOf = (project: Project, path = 'package.json'): Scripts =>
  packageScripts.read(project.read(path));

function pinnedManager(project: Project): string {
  const { packageManager } = manifestOf(project);
  return typeof packageManager === 'string' ? packageManager : '';
}

function isModernYarn(project: Project, manager: Manager): boolean {
  return (
    manager === 'yarn' &&
    (project.exists('.yarnrc.yml') || /^yarn@(?!1\.)/.test(pinnedManager(project)))
  );
}

function workspaceCommand(project: Project, manager: Manager): string | undefined {
  const hasTests = (path: string): boolean =>
    path.endsWith('/package.json') && findTestScript(scriptsOf(project, path)) !== undefined;
  if (!hasWorkspaces(project) || !project.files.some(hasTests)) return undefined;
  if (manager === 'bun') return "bun run --filter '*' test";
  if (manager === 'pnpm') return 'pnpm --recursive run test';
  if (isModernYarn(project, manager)) return 'yarn workspaces foreach --all run test';
  // Yarn 1 stops at a package that has no such script.
  return 'npm test --workspaces --if-present';
}

function usualChecks(project: Project, manager: Manager, packages: string[]): StarterCheck[] {
  const scripts = scriptsOf(project);
  const name = findTestScript(scripts);
  const scripted = (name ? checksFromScript(name, scripts, manager) : []).map((check) => ({
    ...check,
    source: 'package.json',
  }));
  if (scripted.some(({ name }) => name === 'tests')) return scripted;
  const runner = Object.entries(RUNNERS).find(([name]) => packages.includes(name))?.[1];
  const imports = (module: string): boolean =>
    project.files.some(
      (path) =>
        javascriptFiles.source.test(path) &&
        (testGlobOf(path, javascriptFiles.testGlobs) !== undefined || path.startsWith('test/')) &&
        new RegExp(`['"]${module}['"]`).test(project.read(path)),
    );
  const builtIn = (): string | false =>
    (imports('bun:test') && 'bun test') || (imports('node:test') && 'node --test');
  const run =
    workspaceCommand(project, manager) ?? (runner ? runProgram(manager, runner) : builtIn());
  return run ? [{ name: 'tests', run }, ...scripted] : scripted;
}

const RELATIVE_IMPORT = /\b(?:from|import|require) *\(? *['"](\.\.?(?:\/[^'"\n]*)?)['"]/g;

function entryPoints(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(tableAt(value)).flatMap(entryPoints);
}

/** The paths that tests import, and the entry points of packages that they or other packages use. */
function importedPaths(project: Project): string[] {
  const direct = project.files
    .filter((path) => javascriptFiles.source.test(path))
    .filter(
      (path) =>
        testGlobOf(path, javascriptFiles.testGlobs) ?? /(^|\/)(tests?|__tests__)\//.test(path),
    )
    .flatMap((path) =>
      [...project.read(path).matchAll(RELATIVE_IMPORT)].map(([, target = '']) =>
        posix.join(posix.dirname(path), target, '.'),
      ),
    );
  const packages = project.files
    .filter((path) => posix.basename(path) === 'package.json')
    .map((path) => ({ folder: posix.dirname(path), fields: tableAt(readManifest(project, path)) }));
  const wanted = new Set<unknown>(
    packages.flatMap(({ fields }) =>
      ['dependencies', 'devDependencies'].flatMap((key) => Object.keys(tableAt(fields, key))),
    ),
  );
  const entries = packages
    .filter(({ folder, fields }) => wanted.has(fields.name) || direct.includes(folder))
    .flatMap(({ folder, fields }) =>
      entryPoints([fields.main, fields.exports]).map((entry) => posix.join(folder, entry)),
    );
  return [...direct, ...entries];
}

/**
 * Whether the tests use output that git ignores, which a copy must build. In a checkout that was
 * never built, that shows only as an import from a folder that is missing.
 */
function usesBuildOutput(project: Project, isBuiltInCi: boolean): boolean {
  const inCopy = new Set(project.files.flatMap((path) => [path, ...parentFolders(path)]));
  return importedPaths(project)
    .filter((path) => !/^\.\.?(\/|$)|(^|\/)node_modules\//.test(path))
    .some(
      (path) =>
        [path, `${path}.js`].some((name) => !inCopy.has(name) && project.exists(name)) ||
        (isBuiltInCi && parentFolders(path).some((folder) => !inCopy.has(folder))),
    );
}

function withBuild(
  project: Project,
  manager: Manager,
  checks: StarterCheck[],
  stated: Stated,
): StarterCheck[] {
  const scripts = scriptsOf(project);
  const testScripts = [...scripts].filter(([name]) => /^(pre)?test$/.test(name));
  const buildsAlready = testScripts.some(([, body]) => /\bbuild\b/.test(body));
  if (!scripts.has('build') || buildsAlready) return checks;
  const isBuiltInCi = stated.commands.some((each) => scriptCalledBy(textOf(each)) === 'build');
  if (!usesBuildOutput(project, isBuiltInCi)) return checks;
  return checks.map((check) => ({
    ...check,
    run: `${manager} run build ${/;|\|\|/.test(check.run) ? '|| exit;' : '&&'} ${check.run}`,
  }));
}

function installCommand(project: Project, manager: Manager): string {
  if (!hasLock(project, manager)) return `${manager} install`;
  if (manager === 'npm') return 'npm ci';
  const isImmutable = isModernYarn(project, manager);
  return `${manager} install ${isImmutable ? '--immutable' : '--frozen-lockfile'}`;
}

/** An install runs the package's own hooks with the network open, so none may start its tests. */
function withoutTests(project: Project, manager: Manager, { startsRunner }: Stated): string {
  const hooks = ['install', 'prepare', 'prepublish'].map((name) =>
    reachOf(name, scriptsOf(project)),
  );
  if (!possibleCommands(hooks.join('\n')).some(startsRunner)) return '';
  if (isModernYarn(project, manager)) return ' --mode=skip-build';
  return ' --ignore-scripts';
}

function toolSteps(project: Project, folder: string, manager: Manager): ToolStep[] {
  const pin = ['.nvmrc', '.node-version'].find((name) => project.files.includes(name));
  const version = pin ? { 'node-version-file': within(folder, pin) } : { 'node-version': 'lts/*' };
  // Written out, because a pull request could make `packageManager` name any package at all.
  const pnpm =
    /^pnpm@(\d+\.\d+\.\d+)/.exec(pinnedManager(project))?.[1] ??
    (/^lockfileVersion: '?6/.test(project.read('pnpm-lock.yaml')) ? '8' : '10');
  const more = {
    npm: [],
    bun: [{ run: 'cd "$RUNNER_TEMP" && npm install --global bun' }],
    pnpm: [{ run: `cd "$RUNNER_TEMP" && npm install --global pnpm@${pnpm}` }],
    yarn: [{ run: 'cd "$RUNNER_TEMP" && npm install --global --force corepack' }],
  };
  // setup-node's cache would run the package manager in the pull request's checkout, unsandboxed.
  const settings = { ...version, 'package-manager-cache': false };
  return [{ uses: 'actions/setup-node@v6', with: settings }, ...more[manager]];
}

export const nodeEcosystem: Ecosystem = {
  rank: 1,
  manifests: ['package.json'],
  isSeparate: (inner, outer) =>
    !hasWorkspaces(outer) && MANAGERS.some((manager) => hasLock(inner, manager)),
  detect(project, folder, stated) {
    const manager =
      MANAGERS.find((name) => pinnedManager(project).startsWith(`${name}@`)) ??
      MANAGERS.find((name) => hasLock(project, name)) ??
      (project.exists('pnpm-workspace.yaml') ? 'pnpm' : undefined) ??
      (project.exists('bunfig.toml') ? 'bun' : 'npm');
    const packages = ['dependencies', 'devDependencies', 'optionalDependencies'].flatMap((key) =>
      Object.keys(tableAt(manifestOf(project), key)),
    );
    const usual = usualChecks(project, manager, packages);
    const found = statedChecks(scriptsOf(project), manager, stated, usual);
    const checks = withBuild(project, manager, found, stated);
    if (checks.length === 0) return null;

    const isYarn2 = isModernYarn(project, manager);
    const installs = packages.length > 0 || hasWorkspaces(project) || isYarn2;
    // Plug'n'Play leaves no folder that could be linked.
    const isPnp =
      isYarn2 && !/^nodeLinker: *"?(node-modules|pnpm)/m.test(project.read('.yarnrc.yml'));
    const linker = isPnp ? { env: { YARN_NODE_LINKER: 'node-modules' } } : {};
    return {
      tool: manager,
      checks: checks.map((check) => ({ ...check, env: { ...check.env, ...linker.env } })),
      setup: installs
        ? [
            {
              run: installCommand(project, manager) + withoutTests(project, manager, stated),
              ...linker,
            },
          ]
        : [],
      link: installs ? ['node_modules'] : [],
      steps: toolSteps(project, folder, manager),
    };
  },
};
