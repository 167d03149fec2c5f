import type { Run } from '../model.js';
import { watchRuns } from './data.js';
import { element, fill } from './dom.js';
import type { Selection } from './filters.js';
import { counted, dollars, number, percent } from './words.js';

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

function total(label: string, value: string, note: string): HTMLElement {
  return element('div', '', [
    element('dt', '', label),
    element('dd', '', [element('b', '', value), element('small', '', note)]),
  ]);
}

function drawTotals(runs: readonly Run[], all: number): HTMLElement[] {
  const agents = byAgent(runs).filter(([name]) => name !== null).length;
  const verified = countOf(runs, ({ outcome }) => outcome === 'verified');
  const claims = countOf(runs, ({ claim }) => claim !== 'none');
  const contradicted = countOf(runs, ({ claim }) => claim === 'contradicted');
  const { amount, caveats } = totalCost(runs);
  const scope = [
    runs.length < all && `filtered from ${number(all)}`,
    agents > 0 && counted(agents, 'agent'),
  ];
  const hasRuns = runs.length > 0;
  return [
    total('Runs', number(runs.length), scope.filter(Boolean).join(', ')),
    total('Verified', number(verified), hasRuns ? `${percent(verified, runs.length)} of runs` : ''),
    total('Claims contradicted', number(contradicted), `of ${counted(claims, 'claim')}`),
    total('Cost', hasRuns ? amount : '–', caveats.join(', ')),
  ];
}

/** The totals of the runs that pass the filters. Give it only runs whose seal is intact. */
export function totals(runs: readonly Run[], selection: Selection): HTMLElement {
  const panel = element('dl', 'panel totals');
  watchRuns(runs, selection, {
    except: { link: '' },
    show(selected) {
      fill(panel, drawTotals(selected, runs.length));
    },
  });
  return panel;
}
