import { type CheckRun, type Evidence, failuresOf } from '../evidence.js';
import { findObstacle, type Obstacle } from './obstacles.js';

// An obstacle that ends a command is among the last things that it prints.
const LAST_LINES = 30;

/** The obstacle behind each failed test; with none, behind the command's own end. */
function obstaclesOf(
  run: CheckRun,
  { check, surroundings }: Evidence,
): Map<string, Obstacle | undefined> {
  const failures = failuresOf(run);
  const ending = run.result.output_tail.trimEnd().split('\n').slice(-LAST_LINES).join('\n');
  const inOutput = findObstacle(ending, check, surroundings);
  if (failures.length === 0) return new Map([[`exit ${String(run.result.exit_code)}`, inOutput]]);
  // A runner may report only that a file did not load, and print why.
  const loadErrors = new Set(run.ledger?.errors);
  return new Map(
    failures.map((test) => [
      test.id,
      findObstacle(test.message ?? '', check, surroundings) ??
        (loadErrors.has(test) ? inOutput : undefined),
    ]),
  );
}

/**
 * What keeps a check from running here, if no test has really failed. The base must show the same,
 * test for test, so nothing that the change prints can soften a failure.
 */
export function sharedObstacle(run: CheckRun, evidence: Evidence): Obstacle | undefined {
  const { baseline } = evidence;
  if (!baseline || baseline.result.passed || run.result.passed) return undefined;
  const [ours, onBase] = [obstaclesOf(run, evidence), obstaclesOf(baseline, evidence)];
  const isShared = [...ours].every(
    ([id, obstacle]) => obstacle && obstacle.cause === onBase.get(id)?.cause,
  );
  return isShared ? [...ours.values()][0] : undefined;
}
