// The base's tests alone need not meet a coverage threshold, if the change as submitted meets the base's.
import type { Change } from '../../execute/change.js';
import { type CheckRun, hasStopped, NO_TESTS } from '../../execute/job.js';
import { isConfigName, isTestPath } from '../../files/paths.js';
import { sourceOf, testOfSnapshot } from '../../files/tests.js';
import { readEdits, readFiles } from '../../files/trees.js';
import { showsError } from '../../languages/dependencies.js';
import type { TestSelection } from '../../languages/shared/observe.js';
import { LANGUAGES } from '../../languages/table.js';
import { diffHunks } from '../../lib/line-diff.js';
import { seenIn } from '../../model/run-result.js';

const SIGNS = LANGUAGES.flatMap(({ project }) => project.threshold ?? []);
const ABOUT_COVERAGE = /coverage|threshold|\bcov[-_]|[-_]cov\b/i;

/** Whether the change met the base's threshold: it edits only tests, and none that `run` never got to. */
export async function keepsThreshold(
  change: Change,
  run: CheckRun,
  submitted: CheckRun,
): Promise<boolean> {
  const { plan, trees } = change;
  const filesOf = async (each: CheckRun, tree: string): Promise<Set<string | undefined>> => {
    const files = await trees.list(tree);
    const loaded = [...(seenIn(each.observed)?.runnerOfFile.keys() ?? [])];
    return new Set(loaded.flatMap((file) => sourceOf(file, files) ?? []));
  };
  const [ran, runs] = [await filesOf(run, plan.locked), await filesOf(submitted, plan.submitted)];
  const edits = await readEdits(change, [...plan.protectedChanges, ...plan.keyChanges]);
  return edits.every(({ path, before, after }) => {
    if ((before ? ran : runs).has(testOfSnapshot(path) ?? path)) return true;
    const lines = diffHunks(before, after, 0).flatMap((hunk) => hunk.lines);
    const isHelper = isTestPath(path) && !isConfigName(path) && !ABOUT_COVERAGE.test(lines.join());
    return isHelper && (!before || !hasStopped(run));
  });
}

export const missesThreshold = ({ result }: CheckRun): boolean =>
  result.exit_code !== 0 && showsError(result.output_tail, 'missedThreshold');

/** The settings of a silent runner in `tree`, with the key of its threshold renamed to one that it ignores. */
async function liftSettings(
  { trees }: Change,
  tree: string,
  { result }: CheckRun,
): Promise<Map<string, string>> {
  const edits = new Map<string, string>();
  for (const { silent } of SIGNS) {
    if (!silent || !result.runners.includes(silent.runner)) continue;
    const paths = [...(await trees.list(tree)).keys()].filter((path) => silent.files.test(path));
    for (const [path, text] of await readFiles(trees, tree, paths))
      if (text.includes(silent.key)) edits.set(path, text.replaceAll(silent.key, 'lifted'));
  }
  return edits;
}

/** Whether this run may have missed a threshold without a word, so that only a run without it tells. */
export async function mayMissSilently(change: Change, run: CheckRun): Promise<boolean> {
  const byDefault = SIGNS.flatMap(({ byDefaultIn = [] }) => byDefaultIn);
  if (run.result.runners.some((runner) => byDefault.includes(runner))) return true;
  return (await liftSettings(change, change.plan.locked, run)).size > 0;
}

/** What frees a job on `tree` of its thresholds. Most runners drop theirs under a selection, even of every file. */
export async function withoutThresholds(
  change: Change,
  tree: string,
  submitted: CheckRun,
  onBase: CheckRun | undefined,
): Promise<{ select: TestSelection; narrowed: Set<string>; edits: Map<string, string> }> {
  const { name, runners } = submitted.result;
  const loaded = [onBase, submitted].flatMap((each) => [
    ...(seenIn(each?.observed)?.runnerOfFile.keys() ?? []),
  ]);
  return {
    select: { ...NO_TESTS, runners, files: [...new Set(loaded)] },
    narrowed: new Set([name]),
    edits: await liftSettings(change, tree, submitted),
  };
}
