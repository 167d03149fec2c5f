import type { Run } from '../model.js';
import { button, element, fill, labelled, setPressed } from './dom.js';
import { agentKey, matches, NO_FILTERS, type Selection } from './filters.js';
import { byAgent, countOf, totalCost } from './totals.js';
import { number, percent, UNNAMED_AGENT } from './words.js';

const MOST_MODELS = 2;
const COLUMNS = ['Agent', 'Runs', 'Supported', 'Contradicted', 'Cost'];

function describeModels(runs: readonly Run[]): string {
  const models = [...new Set(runs.flatMap(({ model }) => model ?? []))];
  const more = models.length - MOST_MODELS;
  return models.slice(0, MOST_MODELS).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function cell(column: string, className: string, value: string, notes: string[]): HTMLElement {
  const node = element('td', className, [
    element('b', '', value),
    ...notes.map((note) => element('small', '', note)),
  ]);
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
      fill(
        body,
        byAgent(within).map(([name, own]) => recordRow(name, own, selection)),
      );
      fill(note, ['claims against the evidence', period && ` · ${period.label}`]);
    }
    for (const choice of body.querySelectorAll('button'))
      setPressed(choice, choice.value === agent);
  });
  const head = element('thead', '', [
    element(
      'tr',
      '',
      COLUMNS.map((column) => element('th', '', column)),
    ),
  ]);
  return element('section', 'panel agents', [
    element('header', '', [element('h2', '', 'Agents'), note]),
    element('div', 'scroll', [labelled(element('table', '', [head, body]), "Each agent's record")]),
  ]);
}
