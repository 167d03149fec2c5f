import type { Run } from '../model.js';
import { loadSearchTexts, watchRuns } from './data.js';
import { button, element, fill, labelled, setPressed } from './dom.js';
import { agentKey, NO_FILTERS, type Selection } from './filters.js';
import { byAgent, countOf } from './totals.js';
import {
  CLAIM_NAMES,
  number,
  OUTCOME_NAMES,
  outcomeClass,
  OUTCOMES,
  UNNAMED_AGENT,
} from './words.js';

function searchBox(selection: Selection): HTMLElement {
  const input = labelled(element('input'), 'Search runs');
  Object.assign(input, {
    type: 'search',
    placeholder: 'Search claims, tests, files',
    spellcheck: false,
    // A browser would otherwise refill the field after Back, and send no event to apply it.
    autocomplete: 'off',
  });
  input.setAttribute('aria-keyshortcuts', '/');
  // Unpacking starts on focus, before the reader types. If it fails, the list shows the error.
  input.addEventListener('focus', () => void loadSearchTexts().catch(() => undefined));
  input.addEventListener('input', () => {
    selection.change({ search: input.value });
  });
  selection.watch(({ search }) => {
    if (input.value !== search) input.value = search;
  });
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === input || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
  });
  return element('div', 'search', [input, element('kbd', '', '/')]);
}

function menu(
  selection: Selection,
  name: 'agent' | 'claim',
  choices: readonly (readonly [value: string, label: string])[],
): HTMLElement {
  const options = [['', `Any ${name}`] as const, ...choices].map(([value, label]) =>
    Object.assign(element('option', '', label), { value }),
  );
  const select = labelled(element('select', '', options), `Filter by ${name}`);
  select.autocomplete = 'off';
  select.addEventListener('change', () => {
    selection.change({ [name]: select.value });
  });
  selection.watch((filters) => {
    select.value = filters[name];
  });
  return select;
}

/** Each chip counts the runs that pressing it would show. */
function outcomeChips(runs: readonly Run[], selection: Selection): HTMLElement[] {
  const present = OUTCOMES.filter((outcome) => runs.some((run) => run.outcome === outcome));
  const counts = new Map(present.map((outcome) => [outcome, element('span', 'count')]));
  watchRuns(runs, selection, {
    except: { outcome: '', link: '' },
    show(selected) {
      for (const [outcome, count] of counts) {
        fill(count, [number(countOf(selected, (run) => run.outcome === outcome))]);
      }
    },
  });
  return [...counts].map(([outcome, count]) => {
    const content = [`${OUTCOME_NAMES[outcome]} `, count];
    const chip = button(`chip key ${outcomeClass(outcome)}`, content, () => {
      selection.toggle('outcome', outcome);
    });
    selection.watch((filters) => {
      setPressed(chip, filters.outcome === outcome);
    });
    return chip;
  });
}

/** Buttons that clear a filter. Each disappears when pressed, so it passes the focus on. */
function clearFilterButtons(selection: Selection, focusNext: () => void): HTMLElement[] {
  const liftPeriod = button('chip chosen', [], () => {
    focusNext();
    selection.change({ period: null });
  });
  const liftAll = button('link', [], () => {
    focusNext();
    selection.change(NO_FILTERS);
  });
  selection.watch((filters) => {
    const label = filters.period?.label ?? '';
    fill(labelled(liftPeriod, `Remove the filter ${label}`), [`${label} ×`]);
    liftPeriod.hidden = !filters.period;
    fill(liftAll, [filters.link ? 'Show all runs' : 'Clear filters']);
    liftAll.hidden = !Object.values(filters).some(Boolean);
  });
  return [liftPeriod, liftAll];
}

export function toolbar(runs: readonly Run[], selection: Selection): HTMLElement {
  const intact = runs.filter(({ outcome }) => outcome !== 'edited');
  const agents = byAgent(intact).map(([name]) => [agentKey(name), name ?? UNNAMED_AGENT] as const);
  const chips = outcomeChips(runs, selection);
  const lifts = clearFilterButtons(selection, () => chips[0]?.focus());
  const bar = element('div', 'toolbar', [
    searchBox(selection),
    menu(selection, 'agent', agents),
    menu(selection, 'claim', Object.entries(CLAIM_NAMES)),
    element('div', 'chips', [...chips, ...lifts]),
  ]);
  bar.setAttribute('role', 'search');
  return bar;
}
