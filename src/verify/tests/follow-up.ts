// A command's exit code can leave two questions open: whether a failure kept later steps from
// running, and whether a second start of its runner was a retry. One more run answers both, in which
// the runners go on past failures and exit 0, so that the command behaves as if all had passed.
import type { Check } from '../../config/schema.js';
import { withTests } from '../../execute/attempts.js';
import {
  allRewrites,
  type CheckRun,
  failuresOf,
  hasStopped,
  type JobResult,
  reportedBy,
  type Run,
  withPrerequisites,
} from '../../execute/job.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, JUNIT } from '../../model/test-report.js';
import { findRetried, mayBeRetried } from '../../model/test-results.js';

function hasOpenRetry(run: CheckRun): boolean {
  return run.result.exit_code === 0 && reportedBy(run, mayBeRetried).length > 0;
}

function canGoFurther(run: CheckRun): boolean {
  const isSteerable = run.result.runners.some((name) => name !== JUNIT);
  return hasStopped(run) && failuresOf(run).length > 0 && isSteerable;
}

/** The longer run, with all that went wrong in the first. The exit code of 0 was our own doing. */
function extend(first: CheckRun, further: CheckRun): CheckRun {
  const { passed, exit_code, attempts } = first.result;
  const isOurs = further.result.exit_code === 0;
  return {
    ...withTests(further, reportedBy(first, hasFailed)),
    failsPastTests: !isOurs,
    result: isOurs ? { ...further.result, passed, exit_code, attempts } : further.result,
    rewritten: allRewrites([first, further]),
  };
}

/** Settles retries, and runs on to the end of each check for which `wantsRest` holds. */
export async function followUp(
  done: JobResult,
  execute: Run,
  wantsRest: (check: Check) => boolean,
): Promise<JobResult> {
  const { job, runs } = done;
  const open = job.checks.filter((check) => {
    const run = runs.get(check.name);
    return run && (hasOpenRetry(run) || (wantsRest(check) && canGoFurther(run)));
  });
  if (open.length === 0) return done;

  const names = new Set(open.map(({ name }) => name));
  const checks = withPrerequisites(job.checks, names);
  const again = await execute({ ...job, checks, keepGoing: true });
  const settle = (name: string, run: CheckRun): CheckRun => {
    const further = again.runs.get(name);
    const unprompted = seenIn(further?.observed);
    if (!names.has(name) || !further || !unprompted) return run;
    return hasOpenRetry(run)
      ? withTests(run, findRetried(reportedBy(run), unprompted))
      : extend(run, further);
  };
  return { ...done, runs: new Map([...runs].map(([name, run]) => [name, settle(name, run)])) };
}
