import type { Run } from '../model.js';
import { loadSearchTexts } from './data.js';
import { button, element, fill, moveWithKeys } from './dom.js';
import { type Filters, matches, type Selection } from './filters.js';
import { drawRun, failureNotice } from './run.js';
import { toolbar } from './toolbar.js';
import { counted, number } from './words.js';

const ROWS_AT_A_TIME = 50;

/** Every word of the search must occur, in any order. */
async function select(runs: readonly Run[], filters: Filters): Promise<Run[]> {
  const passing = runs.filter((run) => matches(run, filters));
  const words = filters.search.toLowerCase().match(/\S+/g);
  if (!words) return passing;
  const texts = await loadSearchTexts();
  return passing.filter((run) => words.every((word) => texts.get(run)?.includes(word)));
}

export function runList(runs: readonly Run[], selection: Selection): HTMLElement {
  const [status, rows] = [element('span', 'note'), element('div', 'rows')];
  status.setAttribute('role', 'status');
  moveWithKeys(rows, '.run > summary', 'ArrowUp', 'ArrowDown');
  let found: readonly Run[] = [];

  const addRows = (): HTMLElement | undefined => {
    const start = rows.children.length;
    const added = found
      .slice(start, start + ROWS_AT_A_TIME)
      .map((run) => drawRun(run, run.id === selection.filters.search));
    rows.append(...added);
    const left = found.length - rows.children.length;
    more.hidden = left === 0;
    fill(more, [`Show more (${number(left)} left)`]);
    return added[0];
  };
  const more = button('show-more', [], () => addRows()?.querySelector('summary')?.focus());

  const refresh = async (filters: Filters): Promise<void> => {
    const selected = await select(runs, filters);
    // The filters changed while this search ran, so its result is out of date.
    if (filters !== selection.filters) return;
    found = selected;
    fill(rows, []);
    if (!addRows()) fill(rows, [element('p', 'empty', 'No run matches these filters.')]);
    const all = counted(runs.length, 'receipt');
    fill(status, [found.length === runs.length ? all : `${number(found.length)} of ${all}`]);
  };
  selection.watch((filters) => {
    refresh(filters).catch((error: unknown) => {
      more.hidden = true;
      fill(rows, [failureNotice('The text to search', error)]);
    });
  });

  return element('section', 'panel runs', [
    element('header', '', [element('h2', '', 'Runs'), status]),
    toolbar(runs, selection),
    rows,
    more,
  ]);
}
