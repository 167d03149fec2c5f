// A command's exit code can leave two questions open: whether a failure kept later steps from
// running, and whether a second start of its runner was a retry. One more run answers both, in which
// the runners go on past failures and exit 0, so that the command behaves as if all had passed.
import type { Check } from '../../config/schema.js';
import {
  allRewrites,
  type CheckRun,
  failuresOf,
  type JobResult,
  reportedBy,
  type Run,
  withPrerequisites,
  withTests,
} from '../../execute/job.js';
import { mayBeRetried, settleRetries } from '../../model/test-results.js';
import { seenIn, withResults } from '../../model/run-result.js';
import { hasFailed, JUNIT } from '../../model/test-report.js';

function hasOpenRetry(run: CheckRun): boolean {
  return run.result.exit_code === 0 && reportedBy(run, mayBeRetried).length > 0;
}

function canGoFurther(run: CheckRun): boolean {
  const { observed, result } = run;
  const hasStopped = observed.status === 'partial' && observed.why === 'stopped_at_failure';
  return hasStopped && failuresOf(run).length > 0 && result.runners.some((name) => name !== JUNIT);
}

/** The longer run, with all that went wrong in the first. The exit code of 0 was our own doing. */
function extend(first: CheckRun, further: CheckRun): CheckRun {
  const { passed, exit_code, attempts } = first.result;
  const isOurs = further.result.exit_code === 0;
  return {
    ...further,
    failsPastTests: !isOurs,
    result: isOurs ? { ...further.result, passed, exit_code, attempts } : further.result,
    observed: withTests(further.observed, reportedBy(first, hasFailed)),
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
  const namesWhere = (isOpen: (run: CheckRun, check: Check) => boolean): Set<string> =>
    new Set(
      job.checks.flatMap((check) => {
        const run = runs.get(check.name);
        return run && isOpen(run, check) ? check.name : [];
      }),
    );
  const retrying = namesWhere(hasOpenRetry);
  const stopped = namesWhere((run, check) => wantsRest(check) && canGoFurther(run));
  if (retrying.size + stopped.size === 0) return done;

  const checks = withPrerequisites(job.checks, new Set([...retrying, ...stopped]));
  const again = await execute({ ...job, checks, keepGoing: true });
  const settle = (name: string, run: CheckRun): CheckRun => {
    const further = again.runs.get(name);
    const unprompted = seenIn(further?.observed);
    if (!further || !unprompted) return run;
    if (!retrying.has(name)) return stopped.has(name) ? extend(run, further) : run;
    return {
      ...run,
      observed: withResults(run.observed, (results) => settleRetries(results, unprompted)),
    };
  };
  return { ...done, runs: new Map([...runs].map(([name, run]) => [name, settle(name, run)])) };
}
