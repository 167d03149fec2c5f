import type { Run } from '../model.js';
import { element, fill } from './dom.js';
import type { Selection } from './filters.js';
import { byAgent, countOf, totalCost } from './record.js';
import { watchRuns } from './search.js';
import { counted, number, percent } from './words.js';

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
