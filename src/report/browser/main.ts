import type { Run } from '../model.js';
import { agentRecords } from './agents.js';
import { verdictChart } from './chart.js';
import { index } from './data.js';
import { button, element, fill, prose, visible } from './dom.js';
import { currentLink, followHistory, NO_FILTERS, Selection } from './filters.js';
import { linkNotice, runList } from './list.js';
import { drawRun } from './run.js';
import { totals } from './totals.js';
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

function editedNotice(count: number, showThem: () => void): HTMLElement {
  const subject = `${counted(count, 'receipt')} ${count === 1 ? 'was' : 'were'}`;
  return element('p', 'notice edited', [
    `${subject} edited after sealing, and left out of the totals, chart and records. `,
    button('link', count === 1 ? 'Show it' : 'Show them', showThem),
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
  return element('section', 'panel empty', [
    element('h2', '', 'No runs yet'),
    element(
      'p',
      '',
      prose('Each `countercheck verify` leaves a receipt. Run one, then `countercheck report`.'),
    ),
  ]);
}

function allRuns(runs: readonly Run[]): (HTMLElement | false)[] {
  const selection = new Selection();
  followHistory(selection);
  const intact = runs.filter(({ outcome }) => outcome !== 'edited');
  const list = runList(runs, selection);
  const showOnly: Selection['change'] = (filters) => {
    selection.change({ ...NO_FILTERS, ...filters });
    list.querySelector('input')?.focus();
    list.scrollIntoView();
  };
  return [
    intact.length < runs.length &&
      editedNotice(runs.length - intact.length, () => {
        showOnly({ outcome: 'edited' });
      }),
    intact.length > 0 && totals(intact, selection),
    intact.length > 0 &&
      element('div', 'overview', [
        verdictChart(intact, selection),
        agentRecords(intact, selection),
      ]),
    list,
  ];
}

/** A single run is shown already open, without the chart or the filters. */
function onlyRun(run: Run): HTMLElement {
  const notice = element('div');
  const checkLink = (): void => {
    fill(notice, [linkNotice([run], currentLink())]);
  };
  addEventListener('hashchange', checkLink);
  checkLink();
  const heading = element('h2', 'unseen', 'The run');
  return element('section', 'panel runs', [heading, notice, drawRun(run, true)]);
}

function content(): (HTMLElement | false)[] {
  const [first, second] = index.runs;
  if (!first) return [noRuns()];
  return second ? allRuns(index.runs) : [onlyRun(first)];
}

document.title = visible(`${index.project} · Countercheck report`);
document.body.prepend(
  masthead(),
  element('main', '', [index.unreadable.length > 0 && unreadableNotice(), ...content()]),
);
