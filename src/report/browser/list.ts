import type { Run } from '../model.js';
import { watchRuns } from './data.js';
import { button, element, fill, moveWithKeys } from './dom.js';
import { matches, NO_FILTERS, type Selection } from './filters.js';
import { drawRun, failureNotice } from './run.js';
import { toolbar } from './toolbar.js';
import { counted, number } from './words.js';

const LONGEST_ID = 64;

/** Says why a link does not lead to one run. Null if it does, or if there is no link. */
export function linkNotice(runs: readonly Run[], link: string): HTMLElement | null {
  const count = runs.filter((run) => matches(run, { ...NO_FILTERS, link })).length;
  if (!link || count === 1) return null;
  const id = element('code', '', link.slice(0, LONGEST_ID));
  return element(
    'p',
    'link-notice',
    count === 0
      ? [
          'No run on this page has the id ',
          id,
          '. Its receipt may be newer than the page, or gone.',
        ]
      : [`${counted(count, 'run')} have an id that starts with `, id, '.'],
  );
}

const ROWS_AT_A_TIME = 50;

export function runList(runs: readonly Run[], selection: Selection): HTMLElement {
  const [status, rows] = [element('span', 'note'), element('div', 'rows')];
  const notice = element('div');
  notice.setAttribute('role', 'alert');
  status.setAttribute('role', 'status');
  moveWithKeys(rows, '.run > summary', 'ArrowUp', 'ArrowDown');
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

  return element('section', 'panel runs', [
    element('header', '', [element('h2', '', 'Runs'), status]),
    toolbar(runs, selection),
    notice,
    rows,
    more,
  ]);
}
