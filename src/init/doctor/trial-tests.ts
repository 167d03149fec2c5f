import { posix } from 'node:path';
import { reportedBy } from '../../execute/job.js';
import { isCodePath, isTestPath, isTypeTest } from '../../files/paths.js';
import { sourceOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { hasInlineTests, languageOf, outlineTests } from '../../languages/parse.js';
import { matchAny } from '../../lib/globs.js';
import { listSome, plural } from '../../lib/text.js';
import { seenIn } from '../../model/run-result.js';
import { isSample, isTestName } from '../test-paths.js';
import { type Diagnosis, ok, problem, warning } from './diagnosis.js';
import type { Trial } from './trial-runs.js';

const MOST_FILES_READ = 1000;
const HELPER = /[/_](helpers?|support|utils?|common|setup)\.\w+$/;

/** Those of `paths` that define tests. Where there is no parser, the name must do. */
async function withTests({ change }: Trial, paths: readonly string[]): Promise<string[]> {
  const read = paths.slice(0, MOST_FILES_READ);
  const texts = await readFiles(change.trees, change.plan.submitted, read);
  const found: string[] = [];
  for (const path of read) {
    const outline = languageOf(path) && (await outlineTests(path, texts.get(path) ?? ''));
    if (outline ? outline.tests.length > 0 : isTestName(path) && !HELPER.test(path))
      found.push(path);
  }
  return found;
}

/** With no runner to ask, the test files are ruined to see whether any check minds. */
async function tryRuining(trial: Trial, tests: readonly string[]): Promise<Diagnosis> {
  const { plan } = trial.change;
  const { runs } = await trial.executor.run({
    stage: 'canary',
    tree: plan.submitted,
    edits: new Map(tests.map((path) => [path, ') this is not a program (\n'])),
    checks: plan.checks.filter(({ tree }) => tree === 'both'),
    dependencies: 'change',
  });
  const files = `${plural(tests.length, 'test file')} (${listSome(tests)})`;
  return [...runs.values()].every(({ result }) => result.passed)
    ? problem(
        `The checks still pass with nonsense in the ${files}, so they run none of them. Set "run" to the command that does.`,
      )
    : ok(`The checks fail with nonsense in the ${files}, so they use at least one.`);
}

/** Which test files never ran, and which ran without being protected. */
export async function examineTestFiles(trial: Trial): Promise<Diagnosis[]> {
  const { plan, trees, rules } = trial.change;
  const files = await trees.list(plan.submitted);
  const runs = trial.suite.map(({ submitted }) => submitted);
  const named = [...files.keys()].filter(
    (path) =>
      isCodePath(path) &&
      (isTestPath(path) || isTestName(path)) &&
      !isSample(path) &&
      !isTypeTest(path),
  );
  const tests = runs.flatMap((run) => reportedBy(run));
  if (tests.length === 0) return named.length > 0 ? [await tryRuining(trial, named)] : [];

  const ran = new Set(
    runs
      .flatMap((run) => [...(seenIn(run.observed)?.runnerOfFile.keys() ?? [])])
      .flatMap((file) => sourceOf(file, files) ?? []),
  );
  const isExempt = matchAny(rules.file.unprotected);
  // Inline tests are put back without their file.
  const isOpen = (path: string): boolean =>
    !plan.isProtected(path) && !isExempt(path) && (!hasInlineTests(path) || isTestPath(path));
  const open = await withTests(trial, [...ran].filter(isOpen));
  const found: Diagnosis[] = [];
  if (open.length > 0) {
    const paths = open.length > 3 ? [...new Set(open.map(globFor))] : open;
    const line = paths.map((path) => JSON.stringify(path)).join(', ');
    const what = `These tests ran, but a change may weaken them: ${listSome(open)}`;
    found.push(problem(`${what}. Add ${line} to \`protected\`.`));
  } else if (ran.size > 0) {
    found.push(ok('Every test file that ran is protected, or exempt.'));
  }
  if (tests.some(({ file }) => file === undefined)) return found;

  const idle = await withTests(
    trial,
    named.filter((path) => !ran.has(path)),
  );
  return [
    ...found,
    idle.length > 0
      ? warning(
          `No test was seen from ${plural(idle.length, 'test file')}: ${listSome(idle)}. If they should run, widen "run" or add a [[check]] for them.`,
        )
      : ok('Every test file that was found ran.'),
  ];
}

function globFor(path: string): string {
  const ending = /[._-](tests?|spec)\.\w+$/.exec(path)?.[0];
  return ending ? posix.join(posix.dirname(path), `*${ending}`) : path;
}
