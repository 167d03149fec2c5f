import type { Run } from '../model.js';
import { counted, dollars } from './words.js';

export function countOf(runs: readonly Run[], test: (run: Run) => boolean): number {
  return runs.filter(test).length;
}

/** Runs by the agent that they name, the busiest first. */
export function byAgent(runs: readonly Run[]): [string | null, Run[]][] {
  const groups = new Map<string | null, Run[]>();
  for (const run of runs) {
    if (!groups.get(run.agent)?.push(run)) groups.set(run.agent, [run]);
  }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

/** The sum of the known costs, with caveats such as estimates and runs of unknown cost. */
export function totalCost(runs: readonly Run[]): { amount: string; caveats: string[] } {
  const known = runs.flatMap(({ cost }) => cost ?? []);
  if (known.length === 0) return { amount: 'unknown', caveats: [] };
  const estimates = known.filter(({ isEstimate }) => isEstimate).length;
  const unknown = runs.length - known.length;
  const estimated =
    estimates === runs.length ? 'estimated' : `${counted(estimates, 'run')} estimated`;
  return {
    amount: (estimates > 0 ? '≈ ' : '') + dollars(known.reduce((sum, { usd }) => sum + usd, 0)),
    caveats: [
      ...(estimates > 0 ? [estimated] : []),
      ...(unknown > 0 ? [`${counted(unknown, 'run')} unknown`] : []),
    ],
  };
}
