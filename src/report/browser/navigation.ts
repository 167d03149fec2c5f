// The address holds the link to a run, and each entry of the browser's history holds its filters.
import { type Filters, NO_FILTERS, type Selection } from './filters.js';

/** What follows the `#`: a run's id, or the start of one. */
export function currentLink(): string {
  return location.hash.slice(1).toLowerCase();
}

function savedFilters(): Filters {
  const link = currentLink();
  if (link) return { ...NO_FILTERS, link };
  return { ...NO_FILTERS, ...(history.state as Partial<Filters> | null) };
}

function save(filters: Filters): void {
  try {
    // Leaving a linked run makes a new entry, so that Back returns to the run.
    if (currentLink()) history.pushState(filters, '', location.href.split('#')[0]);
    else history.replaceState(filters, '');
  } catch {
    // Safari refuses frequent changes to the history. The filters still apply.
  }
}

/** Keeps the filters in step with Back, Forward, a reload and links to runs. */
export function followHistory(selection: Selection): void {
  const restore = (): void => {
    selection.change(savedFilters());
  };
  restore();
  addEventListener('popstate', restore);
  selection.watch((filters, before) => {
    if (before && !filters.link) save(filters);
  });
}
