import type { Receipt } from '../model/receipt.js';
import type { Cost, Run } from './model.js';

export interface CostedRun {
  readonly run: Omit<Run, 'cost'>;
  readonly cost: Receipt['cost'];
}

/**
 * Gives each run its own part of its session's cost. A log holds a running total, so a run counts
 * only what the total has grown by since the session's earlier runs. `runs` is newest first.
 */
export function shareCosts(runs: readonly CostedRun[]): Run[] {
  const totals = new Map<string | undefined, number>();
  const shareOf = ({ usd, source, earlier_usd, session }: NonNullable<Receipt['cost']>): Cost => {
    const counted = Math.max(earlier_usd ?? 0, totals.get(session) ?? 0);
    if (session !== undefined) totals.set(session, Math.max(counted, usd));
    const earlierUsd = Math.min(counted, usd);
    return { usd: usd - earlierUsd, earlierUsd, isEstimate: source === 'estimated' };
  };
  return runs
    .toReversed()
    .map(({ run, cost }) => ({ ...run, cost: cost && shareOf(cost) }))
    .reverse();
}
