import type { Run } from '../model.js';
import { element } from './dom.js';
import { byAgent, countOf, totalCost } from './record.js';
import { counted, number, percent } from './words.js';

function total(label: string, value: string, note: string): HTMLElement {
  return element('div', '', [
    element('dt', '', label),
    element('dd', '', [element('b', '', value), element('small', '', note)]),
  ]);
}

/** Draws the totals. `runs` must hold at least one run, and only runs whose seal is intact. */
export function totals(runs: readonly Run[]): HTMLElement {
  const agents = byAgent(runs).filter(([name]) => name !== null).length;
  const verified = countOf(runs, ({ outcome }) => outcome === 'verified');
  const claims = countOf(runs, ({ claim }) => claim !== 'none');
  const contradicted = countOf(runs, ({ claim }) => claim === 'contradicted');
  const { amount, caveats } = totalCost(runs);
  return element('dl', 'panel totals', [
    total('Runs', number(runs.length), agents > 0 ? counted(agents, 'agent') : ''),
    total('Verified', number(verified), `${percent(verified, runs.length)} of runs`),
    total('Claims contradicted', number(contradicted), `of ${counted(claims, 'claim')}`),
    total('Cost', amount, caveats.join(', ')),
  ]);
}
