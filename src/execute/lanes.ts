import type { Check } from '../config/schema.js';
import { matrixOf } from '../config/matrix.js';

/** Checks that run in order in one copy. Those not named in `own` only prepare it. */
export interface Lane {
  readonly checks: readonly Check[];
  readonly own: ReadonlySet<string>;
}

const namesOf = (checks: readonly Check[]): Set<string> => new Set(checks.map(({ name }) => name));

/** With several jobs, the runs of a matrix leave the stage's copy for copies of their own. */
export function planLanes(checks: readonly Check[], jobs: number): Lane[] {
  const isApart = (check: Check): boolean => jobs > 1 && matrixOf(check) !== undefined;
  const plain = checks.filter((check) => !isApart(check));
  const lanes = plain.length > 0 ? [{ checks: plain, own: namesOf(plain) }] : [];
  for (const matrix of new Set(checks.filter(isApart).map(matrixOf))) {
    const runs = checks.filter((check) => matrixOf(check) === matrix);
    const first = checks.findIndex((check) => matrixOf(check) === matrix);
    const before = checks.slice(0, first).filter((check) => !isApart(check));
    // What must run again for each copy is run no more often than there are jobs.
    const count = before.length > 0 ? Math.min(jobs, runs.length) : runs.length;
    for (let lane = 0; lane < count; lane++) {
      const own = runs.filter((_, at) => at % count === lane);
      lanes.push({ checks: [...before, ...own], own: namesOf(own) });
    }
  }
  return lanes;
}
