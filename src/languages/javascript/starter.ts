import { posix } from 'node:path';
import { possibleCommands, wordsOf } from '../../lib/shell.js';
import type { Ecosystem, Scripts } from '../project-rules.js';
import {
  type Project,
  type Recipe,
  type StarterCheck,
  subProject,
  testGlobOf,
  type ToolStep,
  within,
} from '../shared/starter.js';
import { copiesBuild, type Stated, type StatedCommand, textOf } from '../shared/stated.js';
import { readManifest, tableAt } from '../shared/tables.js';
import { browserSetup } from '../shared/browser-setup.js';
import { BUILD_STEP, usesBuildOutput } from './builds.js';
import {
  buildsOnInstall,
  builtOnInstall,
  byPackage,
  globsFor,
  narrowTo,
} from './package-checks.js';
import { fanOutOf, packagesOf } from './packages.js';
import { javascriptFiles } from './files.js';
import { packageScripts, reachOf } from './package-scripts.js';
import {
  browserObstacle,
  checksFromScript,
  IS_PARTIAL,
  NEEDS_BROWSER,
  textBehind,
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

function managerOf(project: Project): Manager {
  return (
    MANAGERS.find((name) => pinnedManager(project).startsWith(`${name}@`)) ??
    MANAGERS.find((name) => hasLock(project, name)) ??
    (project.exists('pnpm-workspace.yaml') ? 'pnpm' : undefined) ??
    (project.exists('bunfig.toml') ? 'bun' : 'npm')
  );
}

const dependenciesOf = (project: Project): string[] =>
  ['dependencies', 'devDependencies', 'optionalDependencies'].flatMap((key) =>
    Object.keys(tableAt(manifestOf(project), key)),
  );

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

/** Keeps CI's build only where the tests need it, and adds the package's own where CI shows none. */
function withBuild(
  root: Project,
  folder: string,
  manager: Manager,
  check: StarterCheck,
  stated: Stated,
): StarterCheck {
  const { cwd = '', before = [] } = check;
  const project = subProject(root, cwd);
  const scripts = scriptsOf(project);
  const isBuild = (step: StatedCommand): boolean => BUILD_STEP.test(textOf(step));
  const text = textBehind(project, check.run);
  if (before.some(isBuild)) {
    const isNeeded =
      IS_PARTIAL.test(check.run) ||
      NEEDS_BROWSER.test(text) ||
      /\b(dist|build|out)\//.test(text) ||
      before.some(copiesBuild) ||
      usesBuildOutput(root, true);
    return isNeeded ? check : { ...check, before: before.filter((step) => !isBuild(step)) };
  }
  const testScripts = [...scripts].filter(([name]) => /^(pre)?test$/.test(name));
  const buildsAlready = testScripts.some(([, body]) => /\bbuild\b/.test(body));
  if (!scripts.has('build') || buildsAlready) return check;
  // A job may be handed another's build, and an install builds too if the package has a hook for that.
  const mayShare =
    !check.stated || /download-artifact|cache\/restore/.test(root.read(check.stated.source));
  const isBuiltInCi =
    buildsOnInstall(scripts) ||
    (mayShare && stated.commands.some((each) => scriptCalledBy(textOf(each)) === 'build'));
  if (!usesBuildOutput(project, isBuiltInCi)) return check;
  return { ...check, before: [...before, buildIn(posix.join(folder, cwd), manager)] };
}

function buildIn(folder: string, manager: Manager): StatedCommand {
  const place = { folder: folder.replace(/^\.$/, ''), source: '', job: '' };
  const words = [manager, 'run', 'build'];
  return { ...place, words, env: {}, exports: [], dropped: [], inner: [] };
}

/** The checks for what CI runs in the folders of a workspace's packages. */
function memberChecks(project: Project, manager: Manager, stated: Stated): StarterCheck[] {
  const [all, below] = [packagesOf(project), stated.below()];
  return all.flatMap((each) => {
    const there = below.get(each.folder);
    const own = subProject(project, each.folder);
    return (there ? statedChecks(own, manager, there, []) : []).map((check) => ({
      ...check,
      name: `${each.folder} ${check.name}`,
      cwd: each.folder,
      // A browser may reach any package, whatever the manifests say.
      ...(!NEEDS_BROWSER.test(textBehind(own, check.run)) && {
        when: globsFor(project, each, all),
      }),
    }));
  });
}

function findChecks(project: Project, folder: string, stated: Stated): StarterCheck[] {
  const manager = managerOf(project);
  const members = memberChecks(project, manager, stated);
  const isSpare = ({ run }: StarterCheck): boolean => {
    const text = textBehind(project, run);
    const fansOut = possibleCommands(text).some((each) => fanOutOf(wordsOf(each), project));
    return (
      (fansOut && members.some((check) => !IS_PARTIAL.test(check.run))) ||
      (stated.hasCi && browserObstacle(project, text) !== undefined) ||
      (stated.hasCi && fansOut && NEEDS_BROWSER.test(text))
    );
  };
  const usual = usualChecks(project, manager, dependenciesOf(project));
  const own = statedChecks(
    project,
    manager,
    stated,
    usual.filter((check) => !isSpare(check)),
  );
  return [...own, ...members]
    .map((check) => withBuild(project, folder, manager, check, stated))
    .map(({ before = [], ...check }) => {
      const used = builtOnInstall(project, check.cwd ?? '');
      const builds = used.map((path) => buildIn(posix.join(folder, path), manager));
      return { ...check, before: [...builds, ...before] };
    })
    .flatMap((check) =>
      NEEDS_BROWSER.test(textBehind(subProject(project, check.cwd ?? ''), check.run))
        ? { ...check, name: check.name.replace(/tests$/, 'browser tests') }
        : byPackage(project, manager, check),
    );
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
    bun: [{ run: 'cd "$RUNNER_TEMP" && npm install --global --allow-scripts=bun bun' }],
    pnpm: [{ run: `cd "$RUNNER_TEMP" && npm install --global pnpm@${pnpm}` }],
    yarn: [{ run: 'cd "$RUNNER_TEMP" && npm install --global --force corepack' }],
  };
  // setup-node's cache would run the package manager in the pull request's checkout, unsandboxed.
  const settings = { ...version, 'package-manager-cache': false };
  return [{ uses: 'actions/setup-node@v6', with: settings }, ...more[manager]];
}

/** How the project is installed, with the browsers that these checks need. */
function recipeFor(
  project: Project,
  folder: string,
  stated: Stated,
  checks: readonly StarterCheck[] = [],
): Recipe {
  const manager = managerOf(project);
  const isYarn2 = isModernYarn(project, manager);
  const installs = dependenciesOf(project).length > 0 || hasWorkspaces(project) || isYarn2;
  // Plug'n'Play leaves no folder that could be linked.
  const isPnp =
    isYarn2 && !/^nodeLinker: *"?(node-modules|pnpm)/m.test(project.read('.yarnrc.yml'));
  const linker = isPnp ? { env: { YARN_NODE_LINKER: 'node-modules' } } : {};
  const install = installCommand(project, manager) + withoutTests(project, manager, stated);
  const driven = checks.find(({ run, cwd = '' }) =>
    /\bplaywright test\b/.test(textBehind(subProject(project, cwd), run)),
  );
  const downloads = [stated, ...stated.below().values()]
    .flatMap(({ commands }) => commands)
    .flatMap((command) => possibleCommands(textBehind(project, textOf(command))));
  const browsers = browserSetup(
    driven ? [...downloads, 'playwright install'] : [],
    runProgram(manager, 'playwright'),
  );
  const home = packagesOf(project).find((each) => each.needs.includes('@playwright/test'))?.folder;
  const cwd = dependenciesOf(project).includes('@playwright/test') ? undefined : home;
  return {
    tool: manager,
    checks: checks.map((check) => ({ ...check, env: { ...check.env, ...linker.env } })),
    setup: [
      ...(installs ? [{ run: install, ...linker }] : []),
      ...browsers.setup.map((step) => ({ ...step, ...linker, ...(cwd && { cwd }) })),
    ],
    link: installs ? ['node_modules'] : [],
    steps: [...toolSteps(project, folder, manager), ...browsers.steps],
    build: scriptsOf(project).has('build') ? `${manager} run build` : undefined,
  };
}

export const nodeEcosystem: Ecosystem = {
  rank: 1,
  manifests: ['package.json'],
  isSeparate: (inner, outer) =>
    !hasWorkspaces(outer) && MANAGERS.some((manager) => hasLock(inner, manager)),
  narrow: (project, command, paths) => narrowTo(project, managerOf(project), command, paths),
  support: { programs: /^(npm|npx|pnpm|yarn|bun|bunx)$/, detect: recipeFor },
  detect(project, folder, stated) {
    const checks = findChecks(project, folder, stated);
    const hasOwn = checks.length > 0 || workspaceCommand(project, managerOf(project));
    return hasOwn ? recipeFor(project, folder, stated, checks) : null;
  },
};
