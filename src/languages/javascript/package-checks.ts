// One check for each package of a workspace, which runs when that package or what it uses changes.
import { posix } from 'node:path';
import { isWithin } from '../../lib/paths.js';
import { splitAt, wordsOf } from '../../lib/shell.js';
import type { Scripts } from '../project-rules.js';
import { type Project, type StarterCheck, subProject } from '../shared/starter.js';
import { copiesBuild, type StatedCommand, textOf } from '../shared/stated.js';
import { BUILD_STEP, importsOf, testFiles } from './builds.js';
import { javascriptFiles } from './files.js';
import { packageScripts, withHooks } from './package-scripts.js';
import { type FanOut, fanOutOf, type Package, packagesOf } from './packages.js';
import { type Manager, runProgram, scriptCalledBy } from './script-checks.js';

const MOST_PACKAGES = 12;

/** The folders whose code a package uses, by its manifest or by a relative path. Its own is the last. */
function foldersUsedBy(
  project: Project,
  own: Package,
  all: readonly Package[],
  seen = new Set<string>(),
): string[] {
  if (seen.has(own.folder)) return [];
  seen.add(own.folder);
  const outside = project.files
    .filter((path) => isWithin(path, own.folder) && javascriptFiles.source.test(path))
    .flatMap((path) => importsOf(project, path))
    .filter((path) => !isWithin(path, own.folder));
  const used = all.filter(
    ({ name, folder }) => own.needs.includes(name) || outside.some((it) => isWithin(it, folder)),
  );
  const loose = outside.filter((path) => !all.some(({ folder }) => isWithin(path, folder)));
  return [
    ...loose.map((path) => posix.dirname(path)),
    ...used.flatMap((each) => foldersUsedBy(project, each, all, seen)),
    own.folder,
  ];
}

/** What may break a package's tests: all but the packages that it does not use, prose at the root, and release notes. */
export function globsFor(project: Project, own: Package, all: readonly Package[]): string[] {
  const tops = [...new Set(all.map(({ folder }) => folder.replace(/\/.*/, '')))];
  const homes = new Set(all.map(({ folder }) => posix.dirname(folder)));
  const beside = project.files.filter(
    (path) => path.includes('/') && homes.has(posix.dirname(path)) && !path.endsWith('.md'),
  );
  const used = foldersUsedBy(project, own, all).filter((folder) =>
    tops.some((top) => isWithin(folder, top)),
  );
  const notes = project.files.includes('.changeset/config.json') ? ['.changeset'] : [];
  const globs = used.toReversed().map((folder) => `${folder}/**`);
  return [...new Set([...globs, ...beside, `./!(${[...tops, ...notes, '*.md'].join('|')})`])];
}

/** The other packages that one uses and that an install builds, in the order of their use. */
export function builtOnInstall(project: Project, folder: string): string[] {
  const all = packagesOf(project);
  const own = all.find((each) => each.folder === folder);
  const used = own ? foldersUsedBy(project, own, all).slice(0, -1) : [];
  return used.filter((path) => all.some((it) => it.folder === path && buildsOnInstall(it.scripts)));
}

export const buildsOnInstall = (scripts: Scripts): boolean =>
  ['prepare', 'postinstall'].some((hook) => scriptCalledBy(scripts.get(hook) ?? '') === 'build');

/** A command of the root's, or the script that it calls, if all it does is to run in some packages. */
function plainFanOut(project: Project, run: string, manager: Manager): FanOut | undefined {
  const name = scriptCalledBy(run);
  const parts = name ? withHooks(name, packageScripts.read(project.read('package.json'))) : [];
  const text = parts.length > 0 ? runProgram(manager, parts.join(' && ')) : run;
  const isPlain = splitAt(text, '&&', '||', ';', '|', '&', '\n').length === 1;
  const fanOut = isPlain ? fanOutOf(wordsOf(text), project) : undefined;
  return fanOut?.only && fanOut.packages.every(({ name }) => name) ? fanOut : undefined;
}

/** Builds stay whole, since the packages that hold `paths` may need any other's. */
export function narrowTo(
  project: Project,
  manager: Manager,
  command: string,
  paths: readonly string[],
): string {
  const steps = splitAt(command, '&&');
  const narrowed = steps.map((step) => {
    const fanOut = BUILD_STEP.test(step) ? undefined : plainFanOut(project, step, manager);
    const own = fanOut?.packages.filter(({ folder }) => paths.some((it) => isWithin(it, folder)));
    return own?.length && fanOut?.only ? fanOut.only(own) : step;
  });
  return narrowed.join() === steps.join() ? command : narrowed.join(' && ');
}

/** Splits a check of many packages. It stays whole where each part would have to build them all. */
export function byPackage(project: Project, manager: Manager, check: StarterCheck): StarterCheck[] {
  const tests = check.cwd ? undefined : plainFanOut(project, check.run, manager);
  if (!tests?.only || tests.packages.length > MOST_PACKAGES) return [check];
  const { only } = tests;
  const steps = check.before ?? [];
  const builds = new Map(
    steps
      .filter((step) => BUILD_STEP.test(textOf(step)))
      .map((step) => [step, plainFanOut(project, textOf(step), manager)]),
  );
  if ([...builds.values()].includes(undefined) || steps.some(copiesBuild)) return [check];
  const all = packagesOf(project);
  const sizeOf = ({ folder }: Package): number =>
    project.files.filter((path) => isWithin(path, folder)).length;
  // The first check may come to run on every change, so it is the smallest package's.
  const sorted = tests.packages.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  // A check in which no test runs shows nothing, so packages that may run none join the first.
  const mayRunNone = ({ folder }: Package): boolean =>
    /smoke|e2e/.test(folder) || testFiles(subProject(project, folder)).length === 0;
  const [first, ...others] = sorted.filter((each) => !mayRunNone(each));
  if (!first || others.length === 0) return [check];
  const groups = [[first, ...sorted.filter(mayRunNone)], ...others.map((each) => [each])];
  return groups.map((group) => {
    const used = new Set(group.flatMap((each) => foldersUsedBy(project, each, all)));
    const before = steps.flatMap((step): StatedCommand[] => {
      const build = builds.get(step);
      if (!build?.only) return [step];
      const built = [...used].flatMap((path) => build.packages.filter((it) => it.folder === path));
      return built.length > 0 ? [{ ...step, words: wordsOf(build.only(built)) }] : [];
    });
    const name = `${group[0]?.folder ?? ''} ${check.name}`;
    const when = [...new Set(group.flatMap((each) => globsFor(project, each, all)))];
    return { ...check, name, run: only(group), before, when };
  });
}
