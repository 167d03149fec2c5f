import type { Run } from '../model.js';
import { agentRecords, totals } from './totals.js';
import { verdictChart } from './chart.js';
import { index } from './data.js';
import { button, element, fill, prose, visible } from './dom.js';
import { currentLink, NO_FILTERS, Selection } from './filters.js';
import { drawRun, linkNotice, runList } from './list.js';
import { clockTime, counted, fullDate } from './words.js';

/** The page starts in the system's theme. */
function themeSwitch(): HTMLElement {
  const system = matchMedia('(prefers-color-scheme: dark)');
  let chosen: boolean | undefined;
  const apply = (): void => {
    const isDark = chosen ?? system.matches;
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    fill(toggle, [isDark ? 'Light theme' : 'Dark theme']);
  };
  const toggle = button('chip', [], () => {
    chosen = !(chosen ?? system.matches);
    apply();
  });
  system.addEventListener('change', apply);
  apply();
  return toggle;
}

function masthead(): HTMLElement {
  const written = `${fullDate.format(index.writtenAt)}, ${clockTime.format(index.writtenAt)}`;
  return element('header', 'masthead', [
    element('h1', '', [element('span', 'brand', 'Countercheck'), ' ', index.project]),
    element('p', 'note', `Written ${written} by version ${index.version}`),
    themeSwitch(),
  ]);
}

function unreadableNotice(): HTMLElement {
  const { unreadable } = index;
  const problems = unreadable.map(({ problem }) => element('li', '', prose(problem)));
  const notice = element('details', 'notice unverified', [
    element('summary', '', `${counted(unreadable.length, 'file')} could not be read`),
    element('ul', '', problems),
  ]);
  notice.open = unreadable.length <= 3;
  return notice;
}

function noRuns(): HTMLElement {
  const advice =
    'Each `countercheck verify` leaves a receipt. Run one, then `countercheck report`.';
  const content = [element('h2', '', 'No runs yet'), element('p', '', prose(advice))];
  return element('section', 'panel runs', [loneLinkNotice(), element('div', 'empty', content)]);
}

function allRuns(runs: readonly Run[]): (HTMLElement | false)[] {
  const selection = new Selection();
  const intact = runs.filter(({ outcome }) => outcome !== 'edited');
  const list = runList(runs, selection);
  const edited = runs.length - intact.length;
  const showEdited = button('link', edited === 1 ? 'Show it' : 'Show them', () => {
    selection.change({ ...NO_FILTERS, outcome: 'edited' });
    list.querySelector('input')?.focus();
    list.scrollIntoView();
  });
  const notice = `${counted(edited, 'receipt')} ${edited === 1 ? 'was' : 'were'} edited after sealing, and left out of the totals, chart and records. `;
  return [
    edited > 0 && element('p', 'notice edited', [notice, showEdited]),
    intact.length > 0 && totals(intact, selection),
    intact.length > 0 &&
      element('div', 'overview', [
        verdictChart(intact, selection),
        agentRecords(intact, selection),
      ]),
    list,
  ];
}

/** The notice about the link, on a page that has no list to hold it. */
function loneLinkNotice(): HTMLElement {
  const notice = element('div');
  const checkLink = (): void => {
    fill(notice, [linkNotice(currentLink())]);
  };
  addEventListener('hashchange', checkLink);
  checkLink();
  return notice;
}

/** A single run is shown already open, without the chart or the filters. */
function onlyRun(run: Run): HTMLElement {
  const { node, open } = drawRun(run);
  void open();
  return element('section', 'panel runs', [
    element('h2', 'unseen', 'The run'),
    loneLinkNotice(),
    node,
  ]);
}

document.title = visible(`${index.project} · Countercheck report`);
const [first, second] = index.runs;
const content = second ? allRuns(index.runs) : first ? onlyRun(first) : noRuns();
const main = element('main', '', [index.unreadable.length > 0 && unreadableNotice(), content]);
document.body.prepend(masthead(), main);
