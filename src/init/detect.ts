import { posix } from 'node:path';
import type { Ecosystem } from '../languages/project-rules.js';
import { NEEDS_OWN_SETUP } from '../languages/commands.js';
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
import { LANGUAGES } from '../languages/table.js';
import { parentFolders } from '../lib/globs.js';
import { lastResort } from './last-resort.js';
import { statedCommands } from '../files/ci/commands.js';
import { Statements } from './statements.js';
import { findTestPaths, isSample } from './test-paths.js';

const ECOSYSTEMS = LANGUAGES.flatMap(({ project }) => project.ecosystems).sort(
  (a, b) => a.rank - b.rank,
);

/** Everything that a first check file and workflow hold. */
export interface Starter extends Required<Omit<Recipe, 'tool' | 'activate'>> {
  /** A description of each project that was found, such as "npm in web". */
  readonly found: readonly string[];
  readonly protected: readonly string[];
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
  return parts;
}

function placeChecks(part: Part, parts: readonly Part[]): StarterCheck[] {
  const { folder, tool } = part;
  const sharesFolder = parts.some((other) => other !== part && other.folder === folder);
  const label = [folder, sharesFolder ? tool : ''].filter(Boolean).join(' ');
  // If every check could be skipped, a change to the README alone would be unverified.
  const anchor = parts.find((other) => other.folder === '') ?? parts[0];
  const isOptional = folder !== '' && part !== anchor && !part.reachesOut;
  return part.checks.map((check) => ({
    ...check,
    name: parts.length > 1 && label ? `${label} ${check.name}` : check.name,
    source: check.source && posix.resolve('/', folder, check.source).slice(1),
    ...(folder && { cwd: folder }),
    ...(isOptional && { when: [`${folder}/**`] }),
  }));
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
    const first = parts.flatMap(
      (part) => part.activate?.(posix.relative(`/${folder}`, `/${part.folder}`)) ?? [],
    );
    const check = checkFor(command, [...first, textOf(command)].join(' && '));
    return { ...check, source, ...(folder && { cwd: folder }) };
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
  const statements = new Statements(root, statedCommands(root, [...folders]));
  const native = ECOSYSTEMS.flatMap((ecosystem) => findParts(root, ecosystem, statements));
  const parts = native.length > 0 ? native : findParts(root, lastResort, statements);
  const checks = numbered([
    ...parts.flatMap((part) => placeChecks(part, parts)),
    ...otherChecks(root, parts, statements),
  ]);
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
      setup.map((step) => ({ ...step, ...(folder && { cwd: folder }) })),
    ),
    checks,
    notRun: statements.notRun,
    steps: steps.filter((step) => steps.find((other) => toolOf(other) === toolOf(step)) === step),
  };
}
