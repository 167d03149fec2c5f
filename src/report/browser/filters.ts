import type { Run } from '../model.js';
import type { Period } from './periods.js';

/** An empty string or null lets every run through. */
export interface Filters {
  readonly search: string;
  readonly outcome: string;
  readonly claim: string;
  /** An `agentKey`. */
  readonly agent: string;
  readonly period: Period | null;
  /** The id in a link to a run, which may be shortened. */
  readonly link: string;
}

export const NO_FILTERS: Filters = {
  search: '',
  outcome: '',
  claim: '',
  agent: '',
  period: null,
  link: '',
};

/** Never empty, even for runs that name no agent. */
export function agentKey(name: string | null): string {
  return encodeURIComponent(JSON.stringify(name));
}

/** An edited receipt has no date, claim or agent that could be believed, so those filters leave it out. */
export function matches(run: Run, { outcome, claim, agent, period }: Filters): boolean {
  if (outcome && run.outcome !== outcome) return false;
  if (run.outcome === 'edited' && (claim || agent || period)) return false;
  if (claim && run.claim !== claim) return false;
  if (agent && agentKey(run.agent) !== agent) return false;
  return !period || (run.time !== null && run.time >= period.start && run.time < period.end);
}

/** The runs that a link may mean. An edited receipt is among them only if no intact one is. */
export function linkedRuns(runs: readonly Run[], link: string): Run[] {
  const named = runs.filter(
    ({ id, statedId }) => id.startsWith(link) || statedId?.startsWith(link),
  );
  const intact = named.filter(({ outcome }) => outcome !== 'edited');
  return intact.length > 0 ? intact : named;
}

/** The current filters, which are the page's only state. Every part of the page watches them. */
export class Selection {
  #filters = NO_FILTERS;
  readonly #watchers: ((filters: Filters, before: Filters | null) => void)[] = [];

  get filters(): Filters {
    return this.#filters;
  }

  /** Calls `watcher` now, and after each change. */
  watch(watcher: (filters: Filters, before: Filters | null) => void): void {
    this.#watchers.push(watcher);
    watcher(this.#filters, null);
  }

  /** Any change leaves a linked run, unless it names the link. */
  change(changes: Partial<Filters>): void {
    const before = this.#filters;
    this.#filters = { ...before, link: '', ...changes };
    for (const watcher of this.#watchers) watcher(this.#filters, before);
  }

  /** Sets a filter, or clears it if it has that value already. */
  toggle(name: 'outcome' | 'agent', value: string): void {
    this.change({ [name]: this.#filters[name] === value ? '' : value });
  }
}

// The address holds the link to a run, and each entry of the browser's history holds its filters.
/** What follows the `#`: a run's id, or the start of one. */
export function currentLink(): string {
  return location.hash.slice(1).toLowerCase();
}

interface State {
  readonly filters?: Filters;
  readonly place?: unknown;
}

export function savedState(): State {
  return (history.state as State | null) ?? {};
}

export function saveState(changes: State): void {
  try {
    history.replaceState({ ...savedState(), ...changes }, '');
  } catch {
    // Safari refuses frequent changes to the history. The page still works.
  }
}

/**
 * Keeps the filters in step with Back, Forward, a reload and links to runs. `onArrival` is called
 * before the filters of such an entry apply.
 */
export function followHistory(selection: Selection, onArrival: () => void): void {
  const restore = (): void => {
    onArrival();
    const link = currentLink();
    selection.change({ ...NO_FILTERS, ...(link ? { link } : savedState().filters) });
  };
  restore();
  addEventListener('popstate', restore);
  selection.watch((filters, before) => {
    if (!before || filters.link) return;
    // Leaving a linked run makes a new entry, so that Back returns to the run.
    if (currentLink()) history.pushState(null, '', location.href.split('#')[0]);
    saveState({ filters });
  });
}
