import { line, type Run, type Section, section } from '../model.js';
import { totalCost } from './totals.js';
import { index, loadDetails, watchRuns } from './data.js';
import { drawSections } from './details.js';
import { button, element, fill, moveWithKeys, panel, prose, visible } from './dom.js';
import { followHistory, linkedRuns, type Selection } from './filters.js';
import { type Place, returnTo, savedPlace, trackPlace } from './place.js';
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

interface DrawnRun {
  readonly node: HTMLDetailsElement;
  /** Opens the row, and settles once its details are there. */
  readonly open: () => Promise<void>;
}

/** A row whose details are unpacked when it is first opened. */
export function drawRun(run: Run): DrawnRun {
  const [summary, body] = [summaryOf(run), element('div', 'body')];
  const node = element('details', 'run', [summary, body]);
  node.dataset.id = visible(run.id);
  let filling: Promise<void> | undefined;
  const fillOnce = (): Promise<void> => (filling ??= fillBody(body, run));
  node.addEventListener('toggle', () => void fillOnce());
  node.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    node.open = false;
    summary.focus();
  });
  const open = (): Promise<void> => {
    node.open = true;
    return fillOnce();
  };
  return { node, open };
}

const LONGEST_ID = 64;

/** Says why a link does not lead to one intact run. Null if it does, or if there is no link. */
export function linkNotice(link: string): HTMLElement | null {
  if (!link) return null;
  const [first, ...others] = linkedRuns(index.runs, link);
  const id = element('code', '', link.slice(0, LONGEST_ID));
  const notice = (before: string, ...after: ReturnType<typeof prose>): HTMLElement =>
    element('p', 'link-notice', [before, id, after]);
  if (first?.outcome === 'edited') {
    return notice('The receipt ', ' was edited after it was sealed, so it proves nothing.');
  }
  if (others.length > 0) {
    return notice(`${counted(others.length + 1, 'run')} have an id that starts with `, '.');
  }
  if (first) return null;
  const unread = index.unreadable.find(({ name }) => name.startsWith(link));
  return unread
    ? notice('The receipt ', ' could not be read: ', ...prose(unread.problem))
    : notice(
        'No run on this page has the id ',
        '. Its receipt may be newer than the page, or gone.',
      );
}

const ROWS_AT_A_TIME = 50;

export function runList(runs: readonly Run[], selection: Selection): HTMLElement {
  const [status, rows, notice] = [element('span', 'note'), element('div', 'rows'), element('div')];
  const results = element('div', 'results', [notice, rows]);
  notice.setAttribute('role', 'alert');
  status.setAttribute('role', 'status');
  moveWithKeys(rows, '.run > summary', ['ArrowUp', 'ArrowDown']);
  let found: readonly Run[] = [];
  // Rows are kept, so that a reader finds them as they were left. A linked run gets a row of its own.
  const kept = new Map<Run, DrawnRun>();
  let arrival: { readonly place: Place | undefined } | undefined;
  followHistory(selection, () => (arrival = { place: savedPlace() }));
  trackPlace(() => !arrival);

  const addRows = (count = ROWS_AT_A_TIME): DrawnRun[] => {
    const start = rows.children.length;
    const added = found.slice(start, start + count).map((run) => {
      if (selection.filters.link) return drawRun(run);
      const row = kept.get(run) ?? drawRun(run);
      kept.set(run, row);
      return row;
    });
    rows.append(...added.map(({ node }) => node));
    const left = found.length - rows.children.length;
    more.hidden = left === 0;
    fill(more, [`Show more (${number(left)} left)`]);
    return added;
  };
  const more = button('show-more', [], () => addRows()[0]?.node.querySelector('summary')?.focus());

  async function drawFound(): Promise<void> {
    const [{ link, search }, arrived] = [selection.filters, arrival];
    const place = arrived?.place;
    results.classList.toggle('linked', link !== '');
    fill(notice, [linkNotice(link)]);
    fill(rows, []);
    const added = addRows(Math.max(ROWS_AT_A_TIME, place?.rows ?? 0));
    if (!added[0] && !link) fill(rows, [element('p', 'empty', 'No run matches these filters.')]);
    const all = counted(runs.length, 'receipt');
    fill(status, [found.length === runs.length ? all : `${number(found.length)} of ${all}`]);
    const isLinked = link !== '' && found.length === 1;
    const opening = added.filter(
      ({ node: { dataset } }) =>
        isLinked || dataset.id === search || place?.open.includes(dataset.id ?? ''),
    );
    await Promise.all(opening.map(({ open }) => open()));
    if (!arrived || arrived !== arrival) return;
    if (place) returnTo(place);
    else if (link) {
      added[0]?.node.querySelector('summary')?.focus({ preventScroll: true });
      results.scrollIntoView();
    }
    arrival = undefined;
  }

  watchRuns(runs, selection, {
    show(selected) {
      found = selected;
      void drawFound();
    },
    fail(error) {
      more.hidden = true;
      fill(rows, [failureNotice('The text to search', error)]);
    },
  });

  return panel('runs', 'Runs', status, [toolbar(runs, selection), results, more]);
}
