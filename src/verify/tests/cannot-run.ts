import type { Check } from '../../config/schema.js';
import { idsOf } from '../../model/test-report.js';
import { type CheckRun, failuresOf, loadErrorsOf, reportedBy } from '../../execute/job.js';
import {
  findObstacle,
  findWrongCommand,
  type Obstacle,
  type Surroundings,
} from '../../execute/obstacles.js';

// An obstacle that ends a command is among the last things that it prints.
const LAST_LINES = 30;

interface Setting {
  readonly check: Check;
  readonly surroundings: Surroundings;
}

/** The obstacle behind each failed test; with none, behind the command's own end. */
export function obstaclesOf(
  run: CheckRun,
  { check, surroundings }: Setting,
): Map<string, Obstacle | undefined> {
  const failures = failuresOf(run);
  const ending = run.result.output_tail.trimEnd().split('\n').slice(-LAST_LINES).join('\n');
  // A file that does not load, or a failed test, is no fault of the command line.
  const ranNothing = reportedBy(run).length === 0 && failures.every(({ file }) => !file);
  const inOutput =
    (ranNothing ? findWrongCommand(ending, check, surroundings) : undefined) ??
    findObstacle(ending, check, surroundings);
  if (failures.length === 0) return new Map([[`exit ${String(run.result.exit_code)}`, inOutput]]);
  // A runner may report only that a file did not load, and print why.
  const loadErrors = new Set(idsOf(loadErrorsOf(run)));
  return new Map(
    failures.map(({ id, message = '' }) => [
      id,
      findObstacle(message, check, surroundings) ?? (loadErrors.has(id) ? inOutput : undefined),
    ]),
  );
}

/**
 * What keeps a check from running here, if no test has really failed. The base must show the same,
 * test for test, so nothing that the change prints can soften a failure.
 */
export function sharedObstacle(
  run: CheckRun,
  baseRun: CheckRun,
  setting: Setting,
): Obstacle | undefined {
  if (baseRun.result.passed || run.result.passed) return undefined;
  const [ours, onBase] = [obstaclesOf(run, setting), obstaclesOf(baseRun, setting)];
  const isShared = [...ours].every(
    ([id, obstacle]) => obstacle && obstacle.cause === onBase.get(id)?.cause,
  );
  return isShared ? [...ours.values()][0] : undefined;
}
