import type { Run } from '../model.js';
import { loadSearchTexts } from './data.js';
import { type Filters, matches, type Selection } from './filters.js';

/** Every word of the search must occur, in any order. */
async function select(runs: readonly Run[], filters: Filters): Promise<Run[]> {
  const passing = runs.filter((run) => matches(run, filters));
  const words = filters.search.toLowerCase().match(/\S+/g);
  if (!words) return passing;
  const texts = await loadSearchTexts();
  return passing.filter((run) => words.every((word) => texts.get(run)?.includes(word)));
}

interface Watcher {
  /** Filters that this part of the page does not follow. */
  readonly except?: Partial<Filters>;
  readonly show: (selected: Run[]) => void;
  readonly fail?: (error: unknown) => void;
}

/** Shows the runs that pass the filters, now and after each change. */
export function watchRuns(runs: readonly Run[], selection: Selection, watcher: Watcher): void {
  selection.watch((filters) => {
    select(runs, { ...filters, ...watcher.except })
      .then((selected) => {
        // If the filters changed while this search ran, its result is out of date.
        if (filters === selection.filters) watcher.show(selected);
      })
      .catch((error: unknown) => watcher.fail?.(error));
  });
}
