import { collectResults, type TestResults } from './test-results.js';
import { NOT_OBSERVED, type Report } from './test-report.js';

/** Why a run may have missed tests. With several causes, the first in this list is given. */
export const INTERRUPTIONS = [
  'timed_out',
  'killed',
  'report_unreadable',
  // The runner gave up at a failure, or the command may have had more steps to go.
  'stopped_at_failure',
  // Some files did not load, and all the others ran.
  'did_not_load',
] as const;
export type Interruption = (typeof INTERRUPTIONS)[number];

/** What one run of one check showed of its tests. Only in a complete run does a test's absence count. */
export type RunResult = {
  /** Known runners that started, and that no observer saw. */
  readonly unobserved?: readonly string[];
} & (
  | { readonly status: 'complete'; readonly tests: TestResults }
  | {
      readonly status: 'partial';
      readonly tests: TestResults;
      readonly why: Interruption;
      /** What is wrong with each unreadable report. */
      readonly problems: readonly string[];
    }
  | { readonly status: 'exit-code-only' }
);

interface CommandEnding {
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  /** Nothing in the command comes after its tests, so their failure cannot cut it short. */
  readonly endsWithTests: boolean;
}

// A shell reports death by a signal as 128 plus its number.
const KILLED = [129, 130, 137, 143];

export function describeResult(all: readonly Report[], ending: CommandEnding): RunResult {
  const reports = all.filter(({ problem }) => problem !== NOT_OBSERVED);
  const unobserved = all.flatMap(({ runner, problem }) => (problem === NOT_OBSERVED ? runner : []));
  const missed = unobserved.length > 0 && { unobserved };
  if (reports.length === 0) return { status: 'exit-code-only', ...missed };
  const { exitCode, timedOut, endsWithTests } = ending;
  const tests = collectResults(reports, exitCode === 0);
  const problems = reports.flatMap(({ runner, problem }) =>
    problem ? `the ${runner} report ${problem}` : [],
  );
  const causes: Record<Interruption, boolean> = {
    timed_out: timedOut,
    killed: exitCode === null || KILLED.includes(exitCode),
    report_unreadable: problems.length > 0,
    stopped_at_failure:
      reports.some(({ stoppedEarly }) => stoppedEarly) || (exitCode !== 0 && !endsWithTests),
    did_not_load: tests.errors.length > 0,
  };
  const why = INTERRUPTIONS.find((cause) => causes[cause]);
  if (!why) return { status: 'complete', tests, ...missed };
  return { status: 'partial', tests, why, problems: [...new Set(problems)], ...missed };
}

/** The tests that a run reported. This proves what did happen, and nothing about a test not in it. */
export function seenIn(result: RunResult | undefined): TestResults | undefined {
  return result?.status === 'exit-code-only' ? undefined : result?.tests;
}

/** The tests of a run in which every file that loaded ran to its end. */
export function finishedIn(result: RunResult | undefined): TestResults | undefined {
  return result?.status === 'partial' && result.why !== 'did_not_load' ? undefined : seenIn(result);
}
