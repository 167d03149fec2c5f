import { line, type Run, type Section, section } from '../model.js';
import { totalCost } from './totals.js';
import { index, loadDetails, watchRuns } from './data.js';
import { drawSections } from './details.js';
import { button, element, fill, moveWithKeys, panel, prose } from './dom.js';
import { matches, NO_FILTERS, type Selection } from './filters.js';
import { toolbar } from './toolbar.js';
import {
  clockTime,
  counted,
  dollars,
  fullDate,
  number,
  OUTCOME_NAMES,
  outcomeClass,
  PROOF_LABELS,
} from './words.js';

function pair(className: string, first: string, second: string | null): HTMLElement {
  const lines = [element('span', '', first), element('small', '', second)];
  return element('span', `pair ${className}`, lines);
}

function summaryOf(run: Run): HTMLElement {
  const { outcome, claim, time, proof, fixed, broken } = run;
  const { amount, caveats } = totalCost([run]);
  const what = element('span', 'pair what', [
    element('span', '', prose(run.title)),
    element('small', '', [
      claim === 'contradicted' && element('span', 'flag', 'Contradicted'),
      claim === 'none' ? run.subtitle : element('q', '', run.subtitle),
    ]),
  ]);
  return element('summary', '', [
    element('span', `badge ${outcomeClass(outcome)}`, OUTCOME_NAMES[outcome]),
    what,
    element('span', 'pair changes', [
      proof && element('small', ...PROOF_LABELS[proof]),
      broken > 0 && element('small', 'bad', `${number(broken)} broken`),
      fixed > 0 && element('small', 'good', `${number(fixed)} fixed`),
    ]),
    pair('who', run.agent ?? '', run.model),
    run.cost
      ? pair('cost', amount, caveats.join())
      : pair('cost', '', outcome === 'edited' ? null : 'cost unknown'),
    time === null
      ? pair('when', '', 'no date')
      : pair('when', fullDate.format(time), clockTime.format(time)),
  ]);
}

function failureNotice(what: string, error: unknown): HTMLElement {
  const remedy = 'Use a current browser, or write the page again.';
  return element('p', 'empty', `${what} could not be unpacked (${String(error)}). ${remedy}`);
}

/** Explains the row's cost, which is only this run's part of its session's. */
function costSection({ cost }: Run): Section[] {
  if (!cost) return section('Cost', [line('plain', 'unknown')]);
  const { usd, earlierUsd, isEstimate } = cost;
  const earlier = `Its session had cost ${dollars(usd + earlierUsd)} by then. The other ${dollars(earlierUsd)} belongs to earlier runs.`;
  return section('Cost', [
    line('plain', `${dollars(usd)} for this run, ${isEstimate ? 'estimated' : 'as reported'}`),
    earlierUsd > 0 && line('plain', earlier),
  ]);
}

async function fillBody(body: HTMLElement, run: Run): Promise<void> {
  try {
    const details = await loadDetails(run);
    if (!details) throw new Error('it is missing');
    const context =
      run.outcome === 'edited' ? [] : details.context.toSpliced(1, 0, ...costSection(run));
    fill(body, [drawSections('findings', details.findings), drawSections('context', context)]);
  } catch (error) {
    fill(body, [failureNotice('This run', error)]);
    return;
  }
  if (run.outcome === 'edited' || index.runs.length === 1) return;
  const link = element('a', 'permalink', `Link to run ${run.id}`);
  link.href = `#${encodeURIComponent(run.id)}`;
  body.lastElementChild?.append(link);
}

/** A row whose details are unpacked when it is first opened. */
export function drawRun(run: Run, isOpen: boolean): HTMLElement {
  const [summary, body] = [summaryOf(run), element('div', 'body')];
  const node = element('details', 'run', [summary, body]);
  node.addEventListener('toggle', () => void fillBody(body, run), { once: true });
  node.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    node.open = false;
    summary.focus();
  });
  node.open = isOpen;
  return node;
}

const LONGEST_ID = 64;

/** Says why a link does not lead to one run. Null if it does, or if there is no link. */
export function linkNotice(runs: readonly Run[], link: string): HTMLElement | null {
  const count = runs.filter((run) => matches(run, { ...NO_FILTERS, link })).length;
  if (!link || count === 1) return null;
  const id = element('code', '', link.slice(0, LONGEST_ID));
  const none = [
    'No run on this page has the id ',
    id,
    '. Its receipt may be newer than the page, or gone.',
  ];
  const many = [`${counted(count, 'run')} have an id that starts with `, id, '.'];
  return element('p', 'link-notice', count === 0 ? none : many);
}

const ROWS_AT_A_TIME = 50;

export function runList(runs: readonly Run[], selection: Selection): HTMLElement {
  const [status, rows] = [element('span', 'note'), element('div', 'rows')];
  const notice = element('div');
  notice.setAttribute('role', 'alert');
  status.setAttribute('role', 'status');
  moveWithKeys(rows, '.run > summary', ['ArrowUp', 'ArrowDown']);
  let found: readonly Run[] = [];

  const addRows = (): HTMLElement | undefined => {
    const start = rows.children.length;
    const { link, search } = selection.filters;
    const isLinked = link !== '' && found.length === 1;
    const added = found
      .slice(start, start + ROWS_AT_A_TIME)
      .map((run) => drawRun(run, isLinked || run.id === search));
    rows.append(...added);
    const left = found.length - rows.children.length;
    more.hidden = left === 0;
    fill(more, [`Show more (${number(left)} left)`]);
    return added[0];
  };
  const more = button('show-more', [], () => addRows()?.querySelector('summary')?.focus());

  watchRuns(runs, selection, {
    show(selected) {
      found = selected;
      const { link } = selection.filters;
      fill(notice, [linkNotice(runs, link)]);
      fill(rows, []);
      if (!addRows() && !link) fill(rows, [element('p', 'empty', 'No run matches these filters.')]);
      const all = counted(runs.length, 'receipt');
      fill(status, [found.length === runs.length ? all : `${number(found.length)} of ${all}`]);
      if (link) status.closest('section')?.scrollIntoView();
    },
    fail(error) {
      more.hidden = true;
      fill(rows, [failureNotice('The text to search', error)]);
    },
  });

  return panel('runs', 'Runs', status, [toolbar(runs, selection), notice, rows, more]);
}
