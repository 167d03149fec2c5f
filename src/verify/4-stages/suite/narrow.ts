// With `narrow = true`, `submitted` runs only the new and edited test files. Every other test has
// just run in `locked`, on the same code, so its result is taken from there. Any doubt, before or
// after the narrowed run, leads to a full one.
import { listSome } from '../../../lib/text.js';
import { type Ledger, testsOf } from '../../../model/ledger.js';
import { seenIn } from '../../../model/run-result.js';
import { hasFailed } from '../../../model/test-report.js';
import type { FileVersion } from '../../../model/tree.js';
import { isolateFiles } from '../../../runners/table.js';
import type { Change } from '../../3-plan/change.js';
import {
  type CheckRun,
  type Execute,
  failuresOf,
  type Job,
  type JobResult,
  rewritesBeyond,
} from '../job.js';
import { sourceOf } from '../test-files.js';
import { findSpreadingEdit } from './narrow-edits.js';

type Runs = ReadonlyMap<string, CheckRun>;

/** Why a run cannot stand for the tests that it shares with another, if it cannot. */
function whyUnsettled(run: CheckRun, rewritten: string[], mayFail: boolean): string | undefined {
  const { name, passed } = run.result;
  const hasFailures = failuresOf(run).length > 0;
  if (run.observed.status === 'partial') return `"${name}" broke off`;
  if (rewritten.length > 0) return `"${name}" rewrote ${listSome(rewritten)}`;
  if (hasFailures && (passed || !mayFail)) return `a test failed in "${name}"`;
  return passed || hasFailures ? undefined : `"${name}" failed without naming a test`;
}

/** The ledgers of the checks that can be narrowed: each of their tests is known by its file. */
function findNarrowable({ checks }: Job, locked: Runs): Map<string, Ledger> {
  const ledgers = new Map<string, Ledger>();
  for (const { name, tree, golden, budget } of checks) {
    const ledger = seenIn(locked.get(name)?.observed);
    if (!ledger || tree !== 'both' || golden || budget) continue;
    if (testsOf(ledger).every(({ file }) => file !== undefined)) ledgers.set(name, ledger);
  }
  return ledgers;
}

/** Completes a narrowed run with the tests of the files that it was right to leave out. */
function complete(run: CheckRun, earlier: CheckRun, isEdited: (file: string) => boolean): CheckRun {
  const locked = seenIn(earlier.observed);
  if (!locked) return run;
  const own = seenIn(run.observed);
  const ran = new Set(testsOf(own).map(({ file }) => file));
  const isLeftOut = (file = ''): boolean => !ran.has(file) && !isEdited(file);
  const taken = testsOf(locked, ({ id, file }) => isLeftOut(file) && !own?.tests.has(id));
  if (taken.length === 0) return run;
  const tests: Ledger = {
    runners: [...new Set([...locked.runners, ...(own?.runners ?? [])])].sort(),
    tests: new Map([...taken, ...testsOf(own)].map((test) => [test.id, test])),
    errors: [],
    deselected: [
      ...locked.deselected.filter(({ file }) => isLeftOut(file)),
      ...(own?.deselected ?? []),
    ],
    runnerOfFile: new Map([
      ...[...locked.runnerOfFile].filter(([file]) => isLeftOut(file)),
      ...(own?.runnerOfFile ?? []),
    ]),
  };
  const { passed, exit_code, output_tail, output_sha256 } =
    run.result.passed && taken.some(hasFailed) ? earlier.result : run.result;
  const result = {
    ...run.result,
    passed,
    exit_code,
    output_tail,
    output_sha256,
    runners: [...tests.runners],
    tests_not_rerun: taken.length,
  };
  return { ...run, result, observed: { status: 'complete', tests } };
}

function filesWithTests(runs: Runs, files: ReadonlyMap<string, FileVersion>): Set<string> {
  const tests = [...runs.values()].flatMap(({ observed }) => testsOf(seenIn(observed)));
  const reported = new Set(tests.flatMap(({ file }) => file ?? []));
  return new Set([...reported].flatMap((file) => sourceOf(file, files) ?? []));
}

/** Runs the `submitted` job narrowed, or says why it must be run in full after all. */
export async function runNarrowed(
  change: Change,
  job: Job,
  locked: Runs,
  execute: Execute,
): Promise<JobResult | string> {
  const ledgers = findNarrowable(job, locked);
  if (ledgers.size === 0) return 'no check can be limited to some of its test files';
  const { protectedChanges, checkerChecks } = change.plan;
  const edited = protectedChanges.map(({ path }) => path);
  const onlyAdds = protectedChanges.every(({ before }) => !before);
  const runners = [...new Set([...ledgers.values()].flatMap((ledger) => ledger.runners))];
  const isIsolated = isolateFiles(runners);
  for (const [name, run] of locked) {
    // A file that was put back, and that is the same in both trees, is judged by `locked` alone.
    const rewritten = run.rewritten.flatMap(({ path, isRestored }) =>
      isRestored && !edited.includes(path) ? [] : path,
    );
    // Where files share a process, an edit of one may be what mends a test, in that file or another.
    const why = ledgers.has(name) && whyUnsettled(run, rewritten, isIsolated || onlyAdds);
    if (why) return why;
  }
  const spreading = isIsolated ? undefined : await findSpreadingEdit(change);
  if (spreading) return `the edit of ${spreading} may affect the tests of other files`;

  const done = await execute({
    ...job,
    select: {
      runners,
      files: edited,
      wholeFiles: true,
      words: [],
      tests: [],
      keepsThresholds: true,
    },
    narrowed: new Set(ledgers.keys()),
    reason: `only the new and edited test files were needed: ${listSome(edited)}`,
  });
  for (const [name, run] of done.runs) {
    // A failure may come from the narrowing itself, unless it is a linter's or an isolated test's.
    const rewritten = rewritesBeyond(run, locked.get(name));
    const why = whyUnsettled(run, rewritten, isIsolated && ledgers.has(name));
    if (why && !checkerChecks.has(name)) return why;
  }
  const files = await change.trees.list(job.tree);
  const reported = filesWithTests(done.runs, files);
  const silent = edited.filter((path) => !reported.has(path));
  if (silent.length > 0) return `no test was reported from ${listSome(silent)}`;

  const isEdited = (file: string): boolean => edited.includes(sourceOf(file, files) ?? file);
  const runs = [...done.runs].map(([name, run]): [string, CheckRun] => {
    const earlier = ledgers.has(name) && locked.get(name);
    if (!earlier) return [name, run];
    // This run may become a baseline, which must not excuse a write that an edit has taken away.
    const { rewritten } = onlyAdds ? earlier : run;
    return [name, { ...complete(run, earlier, isEdited), rewritten }];
  });
  return { ...done, runs: new Map(runs) };
}
