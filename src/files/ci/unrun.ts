// Finds the test steps of the project's CI that no check runs. In doubt, a step counts as run.
import { posix } from 'node:path';
import type { Check } from '../../config/schema.js';
import { executedWord, settingsNamedBy } from '../../languages/commands.js';
import { type Project, subProject, within } from '../../languages/shared/starter.js';
import { withoutLaunchers } from '../../languages/shared/starts.js';
import { type StatedCommand, textOf } from '../../languages/shared/stated.js';
import { ECOSYSTEMS, LANGUAGES } from '../../languages/table.js';
import { parentFolders } from '../../lib/globs.js';
import { MAKEFILES } from '../../lib/makefile.js';
import { isWithin } from '../../lib/paths.js';
import { literalValue } from '../../lib/shell.js';
import { readFiles, type TreeReader } from '../trees.js';
import { ciCommands, commandsIn, testsBehind } from './commands.js';
import { isWorkflow, NO_GATE } from './workflows.js';

export interface UnrunStep {
  /** The path of the workflow's file. */
  readonly workflow: string;
  readonly command: string;
  /** From the root, which is empty. */
  readonly folder: string;
}

type CheckCommand = Pick<Check, 'run'> & Partial<Pick<Check, 'cwd'>>;

const MOST_FILES_READ = 500;
export const SHARD = / --(test-)?shard[ =]\S+/;

/** One start of a program that runs tests. */
interface Start {
  readonly folder: string;
  /** The runners that it may be, or else its program, with any task such as `test:system`. */
  readonly tools: readonly string[];
  /** The paths that it is given, or else its folder, each after a slash. */
  readonly targets: readonly string[];
  readonly settings: readonly string[];
}

function toolsOf(text: string): string[] {
  const [program = ''] = withoutLaunchers(text).split(' ');
  const task = / \w+:[a-z][\w:]*(?= |$)/.exec(text)?.[0] ?? '';
  const runners = LANGUAGES.flatMap(({ runners, project }) => {
    // A task runner hides which of its language's runners it starts.
    const hides = project.words?.needNetwork?.exec(program)?.[0] === program;
    return runners.filter(({ command }) => hides || command.test(text));
  });
  const script = (executedWord(text) ?? '').replace(/^\.\//, '');
  return runners.length > 0 ? runners.map(({ name }) => name + task) : [script + task];
}

function startsOf(root: Project, command: StatedCommand, paths: ReadonlySet<string>): Start[] {
  const isOwn = (path: string): boolean => paths.has(path.slice(1));
  return testsBehind(root, command).map(({ words, folder }) => {
    const text = textOf({ words });
    const place = (name: string): string => posix.resolve('/', folder, name);
    const settings = settingsNamedBy(text)
      .map(([name = '']) => place(name))
      .filter(isOwn);
    const named = withoutLaunchers(text)
      .split(' ')
      .slice(1)
      // A pattern stands for the folder that it starts in.
      .map((word) => place((literalValue(word) ?? word).replace(/[^/]*(\*|\.\.\.).*/, '')))
      .filter((path) => isOwn(path) && !settings.includes(path));
    const targets = named.length > 0 ? named : [place('')];
    return { folder, tools: toolsOf(text), targets, settings };
  });
}

/** Whether a command in the `outer` folder stays out of a project in the `inner` one. */
function isApart(root: Project, inner: string, outer: string): boolean {
  return (
    inner !== outer &&
    ECOSYSTEMS.some(
      (each) =>
        each.manifests.some((name) => root.files.includes(within(inner, name))) &&
        each.isSeparate?.(subProject(root, inner), subProject(root, outer)),
    )
  );
}

function covers(root: Project, run: Start, step: Start): boolean {
  const overlaps = (target: string): boolean =>
    run.targets.some(
      (other) =>
        isWithin(other, target) ||
        (isWithin(target, other) &&
          (isWithin(other, `/${step.folder}`) || !isApart(root, step.folder, run.folder))),
    );
  return (
    run.tools.some((tool) => step.tools.includes(tool)) &&
    step.settings.every((path) => run.settings.includes(path)) &&
    step.targets.some(overlaps)
  );
}

/** The steps that run tests on each change, and of which no check runs all. It only reads `root`. */
export function findUnrunSteps(root: Project, checks: readonly CheckCommand[]): UnrunStep[] {
  const paths = new Set(root.files.flatMap((path) => [path, ...parentFolders(path)]));
  const runs = checks
    .flatMap(({ run, cwd = '' }) =>
      commandsIn(root, { text: run, folder: cwd, env: {}, source: '', job: '' }),
    )
    .flatMap((command) => startsOf(root, command, paths));
  const keyOf = (command: StatedCommand): string =>
    `${command.folder} ${textOf(command).replace(SHARD, '')}`;
  const gates = ciCommands(root).filter(({ obstacle }) => !NO_GATE.includes(obstacle ?? ''));
  return [...new Map(gates.toReversed().map((each) => [keyOf(each), each])).values()]
    .toReversed()
    .filter((command) =>
      startsOf(root, command, paths).some((step) => !runs.some((run) => covers(root, run, step))),
    )
    .map((command) => ({
      workflow: command.source,
      command: textOf(command).replace(SHARD, ''),
      folder: command.folder,
    }));
}

/** The same for a git tree. It reads the workflows, and the scripts and manifests that they may use. */
export async function unrunStepsIn(
  trees: TreeReader,
  tree: string,
  checks: readonly CheckCommand[],
): Promise<UnrunStep[]> {
  const files = [...(await trees.list(tree)).keys()];
  const names = new Set([...MAKEFILES, ...ECOSYSTEMS.flatMap(({ manifests }) => manifests)]);
  const mayBeRead = (path: string): boolean =>
    names.has(posix.basename(path)) ||
    /\.(ba)?sh$|^[^/]+\.ya?ml$|(^|\/)(action\.yml|(bin|scripts?)\/[\w-]+)$/.test(path);
  const wanted = [...files.filter(isWorkflow), ...files.filter(mayBeRead)];
  const texts = await readFiles(trees, tree, wanted.slice(0, MOST_FILES_READ));
  const known = new Set(files);
  const root: Project = {
    files,
    read: (path) => texts.get(path) ?? '',
    exists: (path) => known.has(path),
    isInstalled: () => true,
    pointsOutside: () => false,
  };
  return findUnrunSteps(root, checks);
}
