import type { Run } from '../model.js';
import { element } from './dom.js';
import { matches, NO_FILTERS } from './filters.js';
import { counted } from './words.js';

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
