// The steps with which CI prepares its tests: builds, generated code, migrations and copied settings.
import { posix } from 'node:path';
import { commandsIn, leavesOf, runsTests, withoutLauncher } from '../files/ci/commands.js';
import {
  actsRemotely,
  BUILD_COMMAND,
  NEEDS_NETWORK,
  PREPARES_TESTS,
  startsNothing,
} from '../languages/commands.js';
import type { Project } from '../languages/shared/starter.js';
import { copiesBuild, type StatedCommand, textOf } from '../languages/shared/stated.js';
import { LANGUAGES } from '../languages/table.js';
import { groupBy, remember } from '../lib/collections.js';
import { shellWord } from '../lib/shell.js';
import { withServers } from './services.js';

export const DEPLOYS = 'it deploys, publishes or works on another machine';
const ONLY_CHECKS =
  /\b((type)?check|lint|verify|validate|audit|docs?|storybook|format|noEmit|dry-run|lock\w*|report|rollback)\b/;
const SETTING = /(_(URL|URI|DSN|ENV|MODULE)|PATH)$|^PG/;
const BUILD_FOLDERS = LANGUAGES.flatMap(({ project }) => project.stated?.runInBuildFolder ?? []);

const bareText = ({ words }: StatedCommand): string => textOf({ words: withoutLauncher(words) });

const deploys = (root: Project, command: StatedCommand): boolean =>
  [command, ...leavesOf(root, command)].some((each) => actsRemotely(bareText(each)));

/** Whether a command makes a folder or copies a file, and stays in the repository. */
function arrangesFiles({ words, folder }: StatedCommand): boolean {
  const [program = '', ...paths] = words.filter((word) => !word.startsWith('-'));
  const places = paths.map((path) => posix.join(folder, path));
  if (!paths.every((path) => /^[\w.][\w./*-]*$/.test(path))) return false;
  if (places.some((place) => /^\.\.(\/|$)/.test(place))) return false;
  return /^(cp|mkdir|touch)$/.test(program);
}

/** The step itself if it prepares the tests. Of a script that also downloads, only the parts that do. */
function preparing(root: Project, step: StatedCommand): StatedCommand[] {
  const text = bareText(step);
  const isMissing =
    step.folder !== '' && !root.files.some((it) => it.startsWith(`${step.folder}/`));
  if (step.isCut || isMissing || startsNothing(text) || NEEDS_NETWORK.test(text)) return [];
  if (/^(cp|mkdir|touch) /.test(text)) return arrangesFiles(step) ? [step] : [];
  const leaves = leavesOf(root, step).filter((each) => !/^(echo|printf)\b/.test(bareText(each)));
  const isNamed = PREPARES_TESTS.test(text) || BUILD_COMMAND.test(text);
  if (ONLY_CHECKS.test(text) || (!isNamed && leaves.some(runsTests))) return [];
  if (deploys(root, step) || leaves.some((each) => NEEDS_NETWORK.test(bareText(each)))) {
    return step.inner
      .filter((each) => PREPARES_TESTS.test(bareText(each)) && !each.isCut)
      .flatMap((each) => preparing(root, each));
  }
  return isNamed || leaves.some((each) => PREPARES_TESTS.test(bareText(each))) ? [step] : [];
}

/** Whether a step copies what a clean copy lacks: neither a committed file, nor an earlier step's build. */
function copiesMissing(root: Project, step: StatedCommand, earlier: StatedCommand[]): boolean {
  const [program, source = '/'] = step.words.filter((word) => !word.startsWith('-'));
  const start = posix.join(step.folder, source).replace(/\*.*/, '');
  if (program !== 'cp' || root.files.some((path) => path.startsWith(start))) return false;
  const builds = (text: string): boolean => PREPARES_TESTS.test(text) && /\bbuild\b/.test(text);
  return !copiesBuild(step) || !earlier.map(bareText).some(builds);
}

/** Gives each command the servers and the preparing steps that come before it in its job. */
export function withEarlierSteps(root: Project, all: readonly StatedCommand[]): StatedCommand[] {
  const known = new Map<StatedCommand, StatedCommand[]>();
  const place = (command: StatedCommand, earlier: readonly StatedCommand[]): StatedCommand => {
    // What a job generates and then compares with the repository is committed already.
    const compared = earlier.findLastIndex((step) => /^git (diff|status)\b/.test(textOf(step)));
    const isOwnBuild = BUILD_FOLDERS.some((programs) => programs.test(command.words[0] ?? ''));
    const before = (isOwnBuild ? [] : earlier)
      .filter((step, at) => at > compared || !/generate|codegen/.test(textOf(step)))
      .flatMap((step) => remember(known, step, () => preparing(root, step)))
      .filter((step, at, steps) => !copiesMissing(root, step, steps.slice(0, at)));
    const inner = command.inner.map((each, at) =>
      place(each, [...earlier, ...command.inner.slice(0, at)]),
    );
    const placed = { ...withServers(root, command, earlier), before, inner };
    return deploys(root, command) ? { ...placed, obstacle: DEPLOYS } : placed;
  };
  return [...groupBy(all, ({ job }) => job).values()].flatMap((steps) =>
    steps.map((step, at) => place(step, steps.slice(0, at))),
  );
}

/** The step that copies a folder's example of its `.env` file, where it commits no real one. */
export function copyExampleSettings(root: Project, folder: string): StatedCommand | undefined {
  const has = (name: string): boolean => root.files.includes(posix.join(folder, name));
  const example = ['example', 'sample', 'template', 'dist'].map((it) => `.env.${it}`).find(has);
  if (!example || ['.env', '.env.test'].some(has)) return undefined;
  const script = { text: `cp ${example} .env`, folder, env: {}, source: '', job: '' };
  return commandsIn(root, script)[0];
}

/** A step as shell text for a check in `cwd` that has the variables `env`. */
export function stepText(
  step: StatedCommand,
  cwd: string,
  env: Readonly<Record<string, unknown>>,
): string {
  const path = posix.relative(`/${cwd}`, `/${step.folder}`);
  const own = Object.entries(step.env)
    .filter(([name, value]) => env[name] !== value)
    .map(([name, value]) => `${name}=${shellWord(value)}`);
  // Of a script's own variables, a step needs those that it names, and the usual settings.
  const needed = step.exports.reduceRight<string[]>((kept, each) => {
    const name = each.replace(/=[^]*/, '');
    const isNamed = new RegExp(`\\$\\{?${name}\\b`).test([textOf(step), ...kept].join());
    return isNamed || SETTING.test(name) ? [each, ...kept] : kept;
  }, []);
  const exports = [...own, ...needed].map((each) => `export ${each}`);
  // Checks share a copy, so an earlier one may have made the folder.
  const text = bareText(step).replace(/^mkdir (?!-p)/, 'mkdir -p ');
  const first = [...(path ? [`cd ${shellWord(path)}`] : []), ...exports];
  return first.length > 0 ? `(${[...first, text].join(' && ')})` : text;
}
