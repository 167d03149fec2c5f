import type { Run } from '../model.js';
import { watchRuns } from './data.js';
import { button, element, fill, labelled, panel, setPressed } from './dom.js';
import { agentKey, matches, NO_FILTERS, type Selection } from './filters.js';
import { counted, dollars, number, percent, UNNAMED_AGENT } from './words.js';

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

const MOST_MODELS = 2;
const COLUMNS = ['Agent', 'Runs', 'Supported', 'Contradicted', 'Cost'];

function describeModels(runs: readonly Run[]): string {
  const models = [...new Set(runs.flatMap(({ model }) => model ?? []))];
  const more = models.length - MOST_MODELS;
  return models.slice(0, MOST_MODELS).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function cell(column: string, className: string, value: string, notes: string[]): HTMLElement {
  const smalls = notes.map((note) => element('small', '', note));
  const node = element('td', className, [element('b', '', value), smalls]);
  // A phone has no room for the table's head, and shows this instead.
  node.dataset.column = column;
  return node;
}

function recordRow(name: string | null, runs: readonly Run[], selection: Selection): HTMLElement {
  const claims = countOf(runs, ({ claim }) => claim !== 'none');
  const claimCell = (column: string, status: Run['claim'], tone: string): HTMLElement => {
    const count = countOf(runs, ({ claim }) => claim === status);
    const share = claims > 0 ? [`${percent(count, claims)} of claims`] : [];
    return cell(column, count > 0 ? tone : '', number(count), share);
  };
  const choose = button(name === null ? 'link unnamed' : 'link', name ?? UNNAMED_AGENT, () => {
    selection.toggle('agent', agentKey(name));
  });
  choose.value = agentKey(name);
  const heading = element('th', '', [choose, element('small', '', describeModels(runs))]);
  heading.scope = 'row';
  const { amount, caveats } = totalCost(runs);
  return element('tr', '', [
    heading,
    cell('Runs', '', number(runs.length), []),
    claimCell('Supported', 'supported', 'good'),
    claimCell('Contradicted', 'contradicted', 'bad'),
    cell('Cost', '', amount, caveats),
  ]);
}

/** Draws each agent's record from the runs whose seal is intact, for the period chosen in the chart. */
export function agentRecords(runs: readonly Run[], selection: Selection): HTMLElement {
  const [note, body] = [element('span', 'note'), element('tbody')];
  selection.watch(({ agent, period }, before) => {
    if (period !== before?.period) {
      const within = runs.filter((run) => matches(run, { ...NO_FILTERS, period }));
      const rows = byAgent(within).map(([name, own]) => recordRow(name, own, selection));
      fill(body, rows);
      fill(note, ['claims against the evidence', period && ` · ${period.label}`]);
    }
    for (const choice of body.querySelectorAll('button'))
      setPressed(choice, choice.value === agent);
  });
  const titles = COLUMNS.map((column) => element('th', '', column));
  const table = element('table', '', [element('thead', '', element('tr', '', titles)), body]);
  const scroll = element('div', 'scroll', labelled(table, "Each agent's record"));
  return panel('agents', 'Agents', note, scroll);
}
