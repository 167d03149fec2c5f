import { posix } from 'node:path';
import type { Ecosystem } from '../languages/project-rules.js';
import { BROWSER_DRIVER } from '../languages/shared/browser-setup.js';
import { groupBy } from '../lib/collections.js';
import { isBelow, isWithin } from '../lib/paths.js';
import { splitAt } from '../lib/shell.js';
import { composedIn } from './containers.js';
import { copyExampleSettings, stepText, withEarlierSteps } from './preparation.js';
import { findServices, type StarterService, withoutAddresses } from './services.js';
import { BUILD_COMMAND, NEEDS_OWN_SETUP, PREPARES_TESTS } from '../languages/commands.js';
import {
  NO_PROJECTS,
  type Project,
  type Recipe,
  type StarterCheck,
  subProject,
  type ToolStep,
  within,
} from '../languages/shared/starter.js';
import { checkFor, textOf } from '../languages/shared/stated.js';
import { manifestFault } from '../languages/shared/tables.js';
import { ECOSYSTEMS } from '../languages/table.js';
import { parentFolders } from '../lib/globs.js';
import { lastResort } from './last-resort.js';
import { runsTests, statedCommands } from '../files/ci/commands.js';
import { Statements } from './statements.js';
import { findTestPaths, isSample } from './test-paths.js';

const LINE = 90;

/** Everything that a first check file and workflow hold. */
export interface Starter extends Required<Omit<Recipe, 'tool' | 'activate' | 'build'>> {
  /** A description of each project that was found, such as "npm in web". */
  readonly found: readonly string[];
  readonly protected: readonly string[];
  readonly services: readonly StarterService[];
  /** A manifest names a library that drives a browser. */
  readonly drivesBrowser: boolean;
  /** The project's test commands that have no check, each with the reason. */
  readonly notRun: readonly string[];
  /** Manifests that were passed over because they do not parse. */
  readonly broken: readonly { path: string; cause: string }[];
}

interface Part extends Recipe {
  /** Empty for the root. */
  readonly folder: string;
  readonly reachesOut: boolean;
}

function findManifests(root: Project, { manifests }: Ecosystem): string[] {
  return root.files.filter(
    (path) => manifests.includes(posix.basename(path)) && !NO_PROJECTS.test(path),
  );
}

function findBroken(root: Project): Starter['broken'] {
  return ECOSYSTEMS.flatMap((ecosystem) => findManifests(root, ecosystem)).flatMap((path) => {
    const cause = manifestFault(root, path);
    return cause === null ? [] : { path, cause };
  });
}

function findFolders(root: Project, ecosystem: Ecosystem): string[] {
  return findManifests(root, ecosystem).map((path) => posix.dirname(path).replace(/^\.$/, ''));
}

function findParts(root: Project, ecosystem: Ecosystem, statements: Statements): Part[] {
  const folders = findFolders(root, ecosystem);
  const parts: Part[] = [];
  const add = (folder: string, project: Project): void => {
    const outer = parts.findLast((part) => folder.startsWith(within(part.folder, '')));
    if (outer && !ecosystem.isSeparate?.(project, subProject(root, outer.folder))) return;
    const recipe = ecosystem.detect(project, folder, statements.within(folder));
    const reachesOut = ecosystem.manifests.some((name) => project.read(name).includes('../'));
    if (recipe) parts.push({ ...recipe, folder, reachesOut });
  };
  for (const folder of [...new Set(folders)].sort()) add(folder, subProject(root, folder));
  // A repository may have tests but no manifest, so the root is tried anyway.
  if (parts.length === 0) {
    const files = root.files.filter((path) => path.startsWith('.github/') || !isSample(path));
    add('', { ...root, files });
  }
  return parts.filter(({ checks }) => checks.length > 0);
}

function placeChecks(part: Part, parts: readonly Part[]): StarterCheck[] {
  const { folder, tool } = part;
  const sharesFolder = parts.some((other) => other !== part && other.folder === folder);
  const label = [folder, sharesFolder ? tool : ''].filter(Boolean).join(' ');
  return part.checks.map(({ when, ...check }) => {
    const cwd = posix.join(folder, check.cwd ?? '');
    // Tests that are prepared outside their project depend on more than its files.
    const isAlone = (check.before ?? []).every((step) => isWithin(`/${step.folder}`, `/${folder}`));
    const globs = when?.map((glob) => (folder ? posix.join(folder, glob) : glob));
    const paths = globs ?? (folder ? [`${folder}/**`] : undefined);
    return {
      ...check,
      name: parts.length > 1 && label && !when ? `${label} ${check.name}` : check.name,
      source: check.source && posix.resolve('/', folder, check.source).slice(1),
      ...(cwd !== '.' && { cwd }),
      ...(paths && isAlone && !(folder && part.reachesOut) && { when: paths }),
      // A runner builds what it tests, unless its language says otherwise.
      before: (check.before ?? []).filter(
        (step) => !BUILD_COMMAND.test(textOf(step)) || PREPARES_TESTS.test(textOf(step)),
      ),
    };
  });
}

/** The projects that have no tests, but whose tools these checks start first. */
function supportingParts(
  root: Project,
  checks: readonly StarterCheck[],
  parts: readonly Part[],
  statements: Statements,
): Part[] {
  const steps = checks.flatMap(({ before = [] }) => before).flatMap((it) => [it, ...it.inner]);
  return ECOSYSTEMS.flatMap(({ support, manifests }) => {
    const folders = steps
      .filter(({ words }) => support?.programs.test(words[0] ?? ''))
      .map(({ folder }) => folder)
      .filter((folder) => manifests.some((name) => root.files.includes(within(folder, name))));
    return [...new Set(folders)].flatMap((folder) => {
      const recipe = support?.detect(subProject(root, folder), folder, statements.within(folder));
      const isSetUp = parts.some(
        (part) => part.tool === recipe?.tool && isWithin(`/${folder}`, `/${part.folder}`),
      );
      return recipe && !isSetUp ? { ...recipe, folder, reachesOut: false } : [];
    });
  });
}

const activations = (parts: readonly Part[], folder: string): string[] =>
  parts.flatMap((part) => part.activate?.(posix.relative(`/${folder}`, `/${part.folder}`)) ?? []);

/** Puts the preparing steps into a check's command, and leaves the servers' addresses to the services. */
function prepared(
  check: StarterCheck,
  parts: readonly Part[],
  services: readonly StarterService[],
): StarterCheck {
  const { stated = {}, cwd = '', before = [], run } = check;
  const env = withoutAddresses(check.env ?? {}, stated, services);
  const steps = before.map((step) =>
    stepText({ ...step, env: withoutAddresses(step.env, stated, services) }, cwd, env),
  );
  if (steps.length === 0) return { ...check, env };
  const isAbove = ({ folder }: Part): boolean =>
    before.some((step) => isWithin(`/${step.folder}`, `/${folder}`));
  const needsTools = steps.some((step) => !/^(cp|mkdir|touch) /.test(step));
  const first = needsTools ? activations(parts.filter(isAbove), cwd) : [];
  const rest = first.reduce(
    (text, each) => text.replace(`${each} && `, '').replace(`${each}; `, ''),
    run,
  );
  const joint = splitAt(rest, ';', '||', '\n').length > 1 ? ' || exit;' : ' &&';
  const all = [...first, ...new Set(steps)];
  const space = [...all, rest].join(' && ').length > LINE ? '\n' : ' ';
  return { ...check, env, run: all.join(` &&${space}`) + joint + space + rest };
}

/** An application that has servers, and no CI to show its settings, is set up from its example. */
function withExampleSettings(root: Project, check: StarterCheck): StarterCheck {
  const { cwd = '', before = [], stated } = check;
  const hasServers = !stated && [cwd, ''].some((folder) => composedIn(root, folder).length > 0);
  const step = hasServers && copyExampleSettings(root, cwd);
  return step ? { ...check, before: [step, ...before] } : check;
}

/** Checks for the test commands that belong to no project's runner, such as a script of smoke tests. */
function otherChecks(
  root: Project,
  parts: readonly Part[],
  statements: Statements,
): StarterCheck[] {
  const folders = new Set(['', ...root.files.flatMap(parentFolders)]);
  const commands = statements.remaining(
    (command) => folders.has(command.folder) && !NEEDS_OWN_SETUP.test(textOf(command)),
  );
  return commands.map((command) => {
    const { folder, source } = command;
    const check = checkFor(command, [...activations(parts, folder), textOf(command)].join(' && '));
    return { ...check, source, ...(folder && { cwd: folder }) };
  });
}

/** Globs for every path outside these folders, none of which lies in another. */
function allOutside(folders: readonly string[]): string[] {
  const parts = folders.flatMap((folder) => [...parentFolders(folder), folder]);
  return [...groupBy([...new Set(parts)], (path) => posix.dirname(path))].map(
    ([parent, paths]) => `${parent}/!(${paths.map((path) => posix.basename(path)).join('|')})`,
  );
}

/**
 * If every check could be skipped, a change to the README alone would be unverified. So the first
 * checks also take each path that lies in no check's folder.
 */
function withAnchor(checks: readonly StarterCheck[]): readonly StarterCheck[] {
  const own = checks.every(({ when }) => when) ? checks[0]?.when : undefined;
  if (!own) return checks;
  const all = checks.flatMap(({ when = [] }) => when);
  const folders = all.flatMap((glob) => /^([\w@./-]+)\/\*\*$/.exec(glob)?.[1] ?? []);
  const outer = folders.filter((folder) => !folders.some((other) => isBelow(folder, other)));
  const isAlone = outer.every((folder) => own.includes(`${folder}/**`));
  const when = isAlone ? undefined : [...own, ...allOutside(outer)];
  return checks.map((check) => (check.when?.join() === own.join() ? { ...check, when } : check));
}

/** The first check of a project or package most likely brings its own builds, as others may be skipped. */
function withStandalone(checks: readonly StarterCheck[]): StarterCheck[] {
  return checks.map((check, at) => {
    const isFirst = checks.find(({ when }) => when?.join() === check.when?.join()) === check;
    return at > 0 && check.when && isFirst ? { ...check, standalone: true } : check;
  });
}

function numbered(checks: readonly StarterCheck[]): StarterCheck[] {
  return checks.map((check, at) => {
    const earlier = checks.slice(0, at).filter(({ name }) => name === check.name).length;
    return earlier > 0 ? { ...check, name: `${check.name} ${earlier + 1}` } : check;
  });
}

export function detectStarter(root: Project): Starter {
  const folders = new Set(['', ...ECOSYSTEMS.flatMap((ecosystem) => findFolders(root, ecosystem))]);
  const commands = withEarlierSteps(root, statedCommands(root, [...folders]));
  const statements = new Statements(root, commands);
  const native = ECOSYSTEMS.flatMap((ecosystem) => findParts(root, ecosystem, statements));
  const tested = native.length > 0 ? native : findParts(root, lastResort, statements);
  const placed = [
    ...tested.flatMap((part) => placeChecks(part, tested)),
    ...otherChecks(root, tested, statements),
  ];
  const parts = [...tested, ...supportingParts(root, placed, tested, statements)];
  // A Compose file speaks for tests that CI does not run, or runs only in its containers.
  const isComposed =
    !statements.hasCi ||
    commands.some((each) => /^docker[ -]compose /.test(textOf(each)) && runsTests(each));
  const services = findServices(root, placed, isComposed);
  const checks = numbered(withAnchor(withStandalone(placed)))
    .map((check) => (statements.hasCi ? check : withExampleSettings(root, check)))
    .map((check) => prepared(check, parts, services));
  const manifests = ECOSYSTEMS.flatMap((ecosystem) => findManifests(root, ecosystem));
  const steps = parts.flatMap((part) => part.steps ?? []);
  const toolOf = (step: ToolStep): string => ('uses' in step ? step.uses : step.run);
  return {
    found: parts.map(({ tool, folder }) => (folder ? `${tool} in ${folder}` : tool)),
    protected: [...findTestPaths(root).keys()],
    broken: findBroken(root),
    link: [
      ...new Set(
        parts.flatMap(({ link = [], folder }) => link.map((name) => within(folder, name))),
      ),
    ],
    setup: parts.flatMap(({ setup = [], folder }) =>
      setup.map((step) => ({
        ...step,
        ...(folder && { cwd: posix.join(folder, step.cwd ?? '') }),
      })),
    ),
    checks,
    services,
    drivesBrowser: manifests.some((path) => BROWSER_DRIVER.test(root.read(path))),
    notRun: statements.notRun(checks),
    steps: steps.filter((step) => steps.find((other) => toolOf(other) === toolOf(step)) === step),
  };
}
