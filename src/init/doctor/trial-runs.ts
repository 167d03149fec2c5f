import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { Evidence, SuiteRuns } from '../../execute/evidence.js';
import { type CheckRun, failuresOf, foundNoTest, reportedBy } from '../../execute/job.js';
import { findObstacle, type Surroundings } from '../../execute/obstacles.js';
import type { Executor } from '../../execute/run.js';
import { listSome, oneLine, plural, truncate } from '../../lib/text.js';
import type { CheckResult } from '../../model/receipt.js';
import { hasRun, idsOf, isSkipped, JUNIT } from '../../model/test-report.js';
import { errorExcerpt } from '../../render/failures.js';
import { formatDuration } from '../../render/wording.js';
import { obstaclesOf } from '../../verify/tests/judge-run.js';
import { type Diagnosis, ok, problem, warning } from './diagnosis.js';

/** One run of the base's checks, and the means to run more. */
export interface Trial extends Pick<Evidence, 'setup' | 'suite' | 'baselines'> {
  readonly change: Change;
  readonly executor: Executor;
}

const EXCERPT_LINES = 6;

function quote(lines: readonly string[]): string {
  return lines.map((line) => `\n| ${truncate(oneLine(line), 160)}`).join('');
}

export function examineSetup(
  failed: CheckResult,
  { rules }: Change,
  surroundings: Surroundings,
): Diagnosis {
  const [step] = rules.file.setup.filter(({ run }) => run === failed.command);
  const settings = { env: step?.env ?? {}, pass_env: step?.pass_env ?? [], network: true };
  // The set-up is what installs the dependencies, so their absence is no remedy here.
  const obstacle = findObstacle(failed.output_tail, settings, { ...surroundings, uninstalled: [] });
  const advice = obstacle
    ? `${obstacle.cause}; ${obstacle.remedy}`
    : 'correct its "run", or give it a private registry\'s token with pass_env = ["NAME"]';
  return problem(
    `The [[setup]] fails on the base: ${advice}.${quote(errorExcerpt(failed, EXCERPT_LINES))}`,
  );
}

function examineFailure(run: CheckRun, check: Check, surroundings: Surroundings): Diagnosis[] {
  const subject = `The check "${check.name}"`;
  if (run.result.timed_out) {
    const remedy = `Raise timeout_secs = ${check.timeout_secs}, or stop the command from waiting or watching`;
    return [problem(`${subject} does not end in time. ${remedy}.`)];
  }
  if (run.result.memory === 'exceeded') {
    return [
      problem(`${subject} runs out of memory. Raise memory_mb = ${String(check.memory_mb)}.`),
    ];
  }
  const obstacles = obstaclesOf(run, { check, surroundings });
  const byRemedy = new Map([...obstacles.values()].map((each) => [each?.remedy, each]));
  const blocked = [...byRemedy.values()].flatMap((each) =>
    each ? problem(`${subject} cannot run in full here: ${each.cause}; ${each.remedy}.`) : [],
  );
  if (!byRemedy.has(undefined)) return blocked;

  const failures = failuresOf(run).filter(({ id }) => !obstacles.get(id));
  const [first] = failures;
  if (!first) {
    const why = run.shortcomings[0]?.message ?? `exits ${String(run.result.exit_code)}`;
    const excerpt = quote(errorExcerpt(run.result, EXCERPT_LINES));
    const otherwise = check.tree === 'submitted' ? 'delete that [[check]]' : 'correct its "run"';
    return [
      problem(
        `${subject} ${why} on the base, and names no failing test. Fix what it prints, or ${otherwise}.${excerpt}`,
      ),
    ];
  }
  const fails = `${subject} fails on the base in ${listSome(idsOf(failures))}`;
  if (check.preexisting === 'allow') return [...blocked, warning(`${fails}, which is allowed.`)];
  const lines = first.message?.split('\n').slice(0, 3) ?? errorExcerpt(run.result, EXCERPT_LINES);
  const remedy =
    reportedBy(run, hasRun).length === 0
      ? 'No test ran: install what it lacks, or correct its "run"'
      : 'Fix that, or add preexisting = "allow" to the check';
  return [...blocked, problem(`${fails}. ${remedy}.${quote(lines)}`)];
}

/** Whether one check is green on the base, and which tests it was seen to run. */
export function examineRun(
  { check, submitted: run }: SuiteRuns,
  surroundings: Surroundings,
): Diagnosis[] {
  const { passed, runners, duration_ms } = run.result;
  if (!passed) return examineFailure(run, check, surroundings);
  const passes = `The check "${check.name}" passes in ${formatDuration(duration_ms)}`;
  const { unobserved = [] } = run.observed;
  if (unobserved.length > 0 && !check.report && !check.exit_code_only) {
    const remedy = `Start a supported release in the check's own environment, add report = "PATH.xml", or set exit_code_only = true`;
    return [problem(`${passes}, but its test runner could not be observed. ${remedy}.`)];
  }
  if (run.observed.status === 'exit-code-only') {
    if (check.tree === 'submitted' || check.golden || check.budget) return [ok(`${passes}.`)];
    return [
      warning(
        `${passes}, but no test runner was seen, so only its exit code counts. If it runs tests, make it write JUnit XML and add report = "PATH.xml" to the check.`,
      ),
    ];
  }
  const [unreadable] = run.observed.status === 'partial' ? run.observed.problems : [];
  if (unreadable) {
    return [problem(`${passes}, but ${unreadable}. Correct its "run" or its "report".`)];
  }
  if (foundNoTest(run)) {
    return [problem(`${passes}, but runs no test. Correct its "run", so that it finds them.`)];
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
