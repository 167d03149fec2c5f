// Each entry of the browser's history holds the reader's place. A browser cannot restore it alone,
// because the list is drawn, and its runs are unpacked, after the browser has tried.
import { saveState, savedState } from './filters.js';

export interface Place {
  readonly scrollY: number;
  /** How many rows are drawn, and the ids of those that are open. */
  readonly rows: number;
  readonly open: readonly string[];
  /** The run that has the focus, if one does, and which control has it there. */
  readonly focus: { readonly run: string | undefined; readonly index: number };
}

const CONTROLS = 'a, button, input, select, summary, [tabindex]';

function runsOnPage(): HTMLDetailsElement[] {
  return [...document.querySelectorAll<HTMLDetailsElement>('.run')];
}

function controlsOf(run: Element | null | undefined): HTMLElement[] {
  const all = [...(run ?? document).querySelectorAll<HTMLElement>(CONTROLS)];
  return run ? all : all.filter((control) => !control.closest('.run'));
}

function currentPlace(): Place {
  const runs = runsOnPage();
  const active = document.activeElement as HTMLElement;
  const run = active.closest<HTMLElement>('.run');
  return {
    scrollY,
    rows: runs.length,
    open: runs.flatMap(({ open, dataset }) => (open ? (dataset.id ?? []) : [])),
    focus: { run: run?.dataset.id, index: controlsOf(run).indexOf(active) },
  };
}

export function savedPlace(): Place | undefined {
  return savedState().place as Place | undefined;
}

/** The rows must have been drawn, and the open ones filled. */
export function returnTo({ scrollY, focus }: Place): void {
  const run = runsOnPage().find(({ dataset }) => dataset.id === focus.run);
  const controls = controlsOf(run);
  (controls[focus.index] ?? (run && controls[0]))?.focus({ preventScroll: true });
  scrollTo(0, scrollY);
}

/** No event tells of a typed address or of Back beforehand, so the place is saved as it changes. */
export function trackPlace(isSettled: () => boolean): void {
  history.scrollRestoration = 'manual';
  const save = (): void => {
    if (isSettled()) saveState({ place: currentPlace() });
  };
  for (const event of ['click', 'focusin', 'toggle', 'scrollend', 'beforeunload']) {
    addEventListener(event, save, { capture: true });
  }
}
