import type { Run } from '../model.js';
import { button, element, fill, labelled, moveWithKeys, setPressed, panel } from './dom.js';
import { matches, NO_FILTERS, type Selection } from './filters.js';
import { divideTime, isSamePeriod, type Period } from './periods.js';
import { countOf } from './totals.js';
import { number, OUTCOME_NAMES, outcomeClass, OUTCOMES, UNNAMED_AGENT } from './words.js';

const STACKED = OUTCOMES.filter((outcome) => outcome !== 'edited');

/** A round, even number at or above `count`, so that the middle line is a whole number too. */
function scaleFor(count: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(count / 4)));
  return Math.max(2, Math.ceil(count / step) * step);
}

function drawBar(
  period: Period,
  runs: readonly Run[],
  top: number,
  press: () => void,
): HTMLElement {
  if (runs.length === 0) return element('span', 'bar');
  const counts = STACKED.map((it) => [it, countOf(runs, (run) => run.outcome === it)] as const);
  const present = counts.filter(([, count]) => count > 0);
  const parts = present.map(([outcome, count]) => {
    const part = element('span', `part ${outcomeClass(outcome)}`);
    part.style.height = `${(100 * count) / top}%`;
    return part;
  });
  const bar = button('bar', parts, press);
  const said = present.map(([outcome, count]) => `${number(count)} ${outcome}`).join(', ');
  bar.title = `${period.label}: ${said}`;
  bar.tabIndex = -1;
  return labelled(bar, bar.title);
}

/** Makes the bars a single Tab stop, and shows the current bar's numbers in the readout. */
function followFocus(bars: HTMLElement, readout: HTMLElement): void {
  const read = ({ target }: Event): void => {
    fill(readout, [(target as Element).closest('button')?.title]);
  };
  bars.addEventListener('pointerover', read);
  bars.addEventListener('focusin', (event) => {
    for (const bar of bars.querySelectorAll('button')) bar.tabIndex = bar === event.target ? 0 : -1;
    read(event);
  });
  for (const type of ['pointerleave', 'focusout']) {
    bars.addEventListener(type, () => {
      fill(readout, []);
    });
  }
  moveWithKeys(bars, 'button', ['ArrowLeft', 'ArrowRight']);
}

/** Charts the runs whose seal is intact, given newest first. The agent filter applies to it. */
export function verdictChart(runs: readonly Run[], selection: Selection): HTMLElement | null {
  const times = runs.flatMap(({ time }) => time ?? []);
  const [last, first] = [times[0], times.at(-1)];
  if (first === undefined || last === undefined) return null;
  const { unit, periods } = divideTime(first, last);
  const [note, readout] = [element('span', 'note'), element('p', 'readout')];
  const scale = element('div', 'scale');
  const bars = labelled(element('div', 'bars'), `Runs per ${unit}`);
  bars.setAttribute('role', 'group');
  followFocus(bars, readout);

  const draw = (agent: string): void => {
    const own = runs.filter((run) => matches(run, { ...NO_FILTERS, agent }));
    const groups = periods.map((period) => {
      const filters = { ...NO_FILTERS, period };
      return { period, members: own.filter((run) => matches(run, filters)) };
    });
    const top = scaleFor(Math.max(...groups.map(({ members }) => members.length)));
    const drawn = groups.map(({ period, members }) =>
      drawBar(period, members, top, () => {
        const isChosen = isSamePeriod(selection.filters.period, period);
        selection.change({ period: isChosen ? null : period });
      }),
    );
    fill(bars, drawn);
    drawn.findLast((bar) => bar instanceof HTMLButtonElement)?.setAttribute('tabindex', '0');
    const marks = [top, top / 2, 0].map((count) => element('span', '', number(count)));
    fill(scale, marks);
    fill(note, [`runs per ${unit}`, agent && ` · ${own[0]?.agent ?? UNNAMED_AGENT}`]);
  };
  selection.watch(({ agent, period }, before) => {
    if (agent !== before?.agent) draw(agent);
    bars.classList.toggle('has-choice', period !== null);
    [...bars.children].forEach((bar, at) => {
      if (bar instanceof HTMLButtonElement) setPressed(bar, isSamePeriod(periods[at], period));
    });
  });

  const ticks = [periods[0], periods[Math.floor(periods.length / 2)], periods.at(-1)];
  const labels = ticks.map((period) => element('span', '', period?.label));
  const keys = STACKED.map((it) => element('span', `key ${outcomeClass(it)}`, OUTCOME_NAMES[it]));
  return panel('chart', 'Verdicts over time', note, [
    element('div', 'plot', [scale, bars, element('div', 'axis', labels)]),
    element('footer', '', [readout, element('p', 'legend', keys)]),
  ]);
}
