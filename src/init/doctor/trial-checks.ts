import { posix } from 'node:path';
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { Evidence, SuiteRuns } from '../../execute/evidence.js';
import { type CheckRun, failuresOf, reportedBy } from '../../execute/job.js';
import { findObstacle, type Surroundings } from '../../execute/obstacles.js';
import type { Executor } from '../../execute/run.js';
import { isCodePath, isTestPath, isTypeTest } from '../../files/paths.js';
import { sourceOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { counts, type Finding } from '../../findings/finding.js';
import { languageOf, outlineTests } from '../../languages/parse.js';
import { listSome, oneLine, plural, truncate } from '../../lib/text.js';
import type { CheckResult } from '../../model/receipt.js';
import { seenIn } from '../../model/run-result.js';
import { hasRun, idsOf, isSkipped, JUNIT } from '../../model/test-report.js';
import { errorExcerpt, hasCommandFailed } from '../../render/failures.js';
import { asSentence, formatDuration } from '../../render/wording.js';
import { obstaclesOf } from '../../verify/tests/judge-run.js';
import { mindsNonsense } from '../../verify/tests/unrun.js';
import type { Obstacle } from '../../languages/toolchain.js';
import { textOf } from '../../languages/shared/stated.js';
import { readVariables } from '../containers.js';
import { copyExampleSettings } from '../preparation.js';
import { isSample, isTestName } from '../test-paths.js';
import type { Project } from '../../languages/shared/starter.js';
import { findMissingBuild } from './missing-build.js';
import { type Diagnosis, ok, problem, warning } from './diagnosis.js';

/** One run of the base's checks, and the means to run more. */
export interface Trial extends Pick<Evidence, 'setup' | 'suite' | 'baselines'> {
  readonly change: Change;
  readonly executor: Executor;
}

const EXCERPT_LINES = 6;
const NO_TABLE = /\b(relation|table) \S+ (does not|doesn't) exist/i;

function quote(lines: readonly string[]): string {
  return lines.map((line) => `\n| ${truncate(oneLine(line), 160)}`).join('');
}

export function examineSetup(failed: CheckResult, { change, setup }: Trial): Diagnosis {
  const { surroundings } = setup;
  const step = change.rules.file.setup.find(({ run }) => run === failed.command);
  const settings = { env: step?.env ?? {}, pass_env: step?.pass_env ?? [], network: true };
  // The set-up is what installs the dependencies, so their absence is no remedy here.
  const obstacle = findObstacle(failed.output_tail, settings, { ...surroundings, uninstalled: [] });
  const advice = obstacle
    ? `${obstacle.cause}; ${obstacle.remedy}`
    : 'correct its "run", or give it a private registry\'s token with pass_env = ["NAME"]';
  const excerpt = quote(errorExcerpt(failed, EXCERPT_LINES));
  return problem(`The [[setup]] fails on the base: ${advice}.${excerpt}`);
}

/** A project that lacks one variable of its example settings most likely lacks them all. */
function remedyIn(project: Project, check: Check, { cause, remedy }: Obstacle): string {
  const step = copyExampleSettings(project, check.cwd);
  const example = step ? readVariables(project, [posix.join(check.cwd, step.words[1] ?? '')]) : {};
  const isThere = cause.split(' ').some((word) => Object.hasOwn(example, word));
  return step && isThere && !check.run.includes(textOf(step))
    ? `begin its "run" with \`${textOf(step)} &&\`, or ${remedy}`
    : remedy;
}

/** Says what stops a command that fails, since a finding knows only that the base fails too. */
function examineFailure(
  run: CheckRun,
  check: Check,
  surroundings: Surroundings,
  project: Project,
): Diagnosis[] {
  const subject = `The check "${check.name}"`;
  const unbuilt = findMissingBuild(project, check, run);
  if (unbuilt) {
    const remedy = `Begin its "run" with \`${unbuilt.step} &&\``;
    const cause = `${subject} fails on the base, where a copy has no ${unbuilt.output}`;
    return [problem(`${cause}. ${remedy}.${quote(errorExcerpt(run.result, EXCERPT_LINES))}`)];
  }
  const obstacles = obstaclesOf(run, { check, surroundings });
  const byRemedy = new Map([...obstacles.values()].map((each) => [each?.remedy, each]));
  const blocked = [...byRemedy.values()].flatMap((each) =>
    each
      ? problem(
          `${subject} cannot run in full here: ${each.cause}; ${remedyIn(project, check, each)}.`,
        )
      : [],
  );
  if (!byRemedy.has(undefined)) return blocked;

  const failures = failuresOf(run).filter(({ id }) => !obstacles.get(id));
  const [first] = failures;
  const excerpt = errorExcerpt(run.result, EXCERPT_LINES);
  if (!first) {
    const otherwise = check.tree === 'submitted' ? 'delete that [[check]]' : 'correct its "run"';
    const exits = `${subject} exits ${String(run.result.exit_code)} on the base, and names no failing test`;
    return [problem(`${exits}. Mend what it prints, or ${otherwise}.${quote(excerpt)}`)];
  }
  const fails = `${subject} fails on the base in ${listSome(idsOf(failures))}`;
  if (check.preexisting === 'allow') return [...blocked, warning(`${fails}, which is allowed.`)];
  const lines = first.message?.split('\n').slice(0, 3) ?? excerpt;
  const lacksTables = check.services && failures.some(({ message = '' }) => NO_TABLE.test(message));
  const usual =
    reportedBy(run, hasRun).length === 0
      ? 'No test ran: install what it lacks, or correct its "run"'
      : 'Fix that, or add preexisting = "allow" to the check';
  const remedy = lacksTables
    ? 'A service starts empty, so begin its "run" with the migration'
    : usual;
  return [...blocked, problem(`${fails}. ${remedy}.${quote(lines)}`)];
}

/** Whether one check is green on the base, and which tests it was seen to run. */
export function examineRun(
  { check, submitted: run }: SuiteRuns,
  findings: readonly Finding[],
  surroundings: Surroundings,
  project: Project,
): Diagnosis[] {
  const { runners, duration_ms, timed_out, memory } = run.result;
  const isStopped = timed_out || memory === 'exceeded';
  if (hasCommandFailed(run.result) && !isStopped)
    return examineFailure(run, check, surroundings, project);
  const problems = findings
    .filter((found) => found.check === check.name && counts(found))
    .map(({ message, next = '', tests, details = [] }) => {
      const what = tests ? `${message}: ${listSome(tests)}` : message;
      return problem(asSentence(`${what}; ${next}`) + quote(details.slice(0, EXCERPT_LINES)));
    });
  if (problems.length > 0) return problems;

  const passes = `The check "${check.name}" passes in ${formatDuration(duration_ms)}`;
  if (run.observed.status === 'exit-code-only') {
    if (check.tree === 'submitted' || check.golden || check.budget) return [ok(`${passes}.`)];
    const remedy =
      'If it runs tests, make it write JUnit XML and add report = "PATH.xml" to the check';
    return [
      warning(`${passes}, but no test runner was seen, so only its exit code counts. ${remedy}.`),
    ];
  }
  const skipped = reportedBy(run, isSkipped).length;
  const seen = runners.map((name) => (name === JUNIT ? 'its report' : name)).join(' and ');
  const ran = `${plural(reportedBy(run, hasRun).length, 'test')} ran, by ${seen}`;
  const ignored = idsOf(failuresOf(run));
  return [
    ok(`${passes}: ${ran}${skipped > 0 ? `, and ${skipped} more skipped` : ''}.`),
    ...(ignored.length > 0 ? [warning(`It exits 0 though these fail: ${listSome(ignored)}.`)] : []),
  ];
}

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
  const { plan, trees } = trial.change;
  const checks = plan.checks.filter(({ tree }) => tree === 'both');
  const texts = await readFiles(trees, plan.submitted, tests);
  const isMinded = await mindsNonsense(trial.change, checks, texts, trial.executor.run);
  const files = `${plural(tests.length, 'test file')} (${listSome(tests)})`;
  return !isMinded
    ? problem(
        `The checks still pass with nonsense in the ${files}, so they run none of them. Set "run" to the command that does.`,
      )
    : ok(`The checks fail with nonsense in the ${files}, so they use at least one.`);
}

/** Which test files never ran. */
export async function examineTestFiles(trial: Trial): Promise<Diagnosis[]> {
  const { plan, trees } = trial.change;
  const files = await trees.list(plan.submitted);
  const runs = trial.suite.map(({ submitted }) => submitted);
  const named = [...files.keys()]
    .filter((path) => isCodePath(path) && (isTestPath(path) || isTestName(path)))
    .filter((path) => !isSample(path) && !isTypeTest(path));
  const tests = runs.flatMap((run) => reportedBy(run));
  if (tests.length === 0) return named.length > 0 ? [await tryRuining(trial, named)] : [];

  const ran = new Set(
    runs
      .flatMap((run) => [...(seenIn(run.observed)?.runnerOfFile.keys() ?? [])])
      .flatMap((file) => sourceOf(file, files) ?? []),
  );
  if (tests.some(({ file }) => file === undefined)) return [];

  const unseen = named.filter((path) => !ran.has(path));
  const idle = await withTests(trial, unseen);
  if (idle.length === 0) return [ok('Every test file that was found ran.')];
  const what = `No test was seen from ${plural(idle.length, 'test file')}: ${listSome(idle)}`;
  return [warning(`${what}. If they should run, widen "run" or add a [[check]] for them.`)];
}
