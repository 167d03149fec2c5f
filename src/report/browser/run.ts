import type { Block, Run, Section } from '../model.js';
import { index, loadDetails } from './data.js';
import { drawDetails } from './details.js';
import { element, fill, prose } from './dom.js';
import { totalCost } from './totals.js';
import {
  clockTime,
  dollars,
  fullDate,
  number,
  OUTCOME_NAMES,
  outcomeClass,
  PROOF_LABELS,
} from './words.js';

function pair(className: string, first: string, second: string | null): HTMLElement {
  return element('span', `pair ${className}`, [
    element('span', '', [first]),
    element('small', '', [second]),
  ]);
}

function summaryOf(run: Run): HTMLElement {
  const { outcome, claim, time, proof, fixed, broken } = run;
  const { amount, caveats } = totalCost([run]);
  const what = element('span', 'pair what', [
    element('span', '', prose(run.title)),
    element('small', '', [
      claim === 'contradicted' && element('span', 'flag', 'Contradicted'),
      claim === 'none' ? run.subtitle : element('q', '', run.subtitle),
    ]),
  ]);
  return element('summary', '', [
    element('span', `badge ${outcomeClass(outcome)}`, OUTCOME_NAMES[outcome]),
    what,
    element('span', 'pair changes', [
      proof && element('small', ...PROOF_LABELS[proof]),
      broken > 0 && element('small', 'bad', `${number(broken)} broken`),
      fixed > 0 && element('small', 'good', `${number(fixed)} fixed`),
    ]),
    pair('who', run.agent ?? '', run.model),
    run.cost
      ? pair('cost', amount, caveats.join())
      : pair('cost', '', outcome === 'edited' ? null : 'cost unknown'),
    time === null
      ? pair('when', '', 'no date')
      : pair('when', fullDate.format(time), clockTime.format(time)),
  ]);
}

export function failureNotice(what: string, error: unknown): HTMLElement {
  const remedy = 'Use a current browser, or write the page again.';
  return element('p', 'empty', `${what} could not be unpacked (${String(error)}). ${remedy}`);
}

/** Explains the row's cost, which is only this run's part of its session's. */
function costSection({ cost }: Run): Section {
  const lines = cost
    ? [
        `${dollars(cost.usd)} for this run, ${cost.isEstimate ? 'estimated' : 'as reported'}`,
        cost.earlierUsd > 0 &&
          `Its session had cost ${dollars(cost.usd + cost.earlierUsd)} by then. The other ${dollars(cost.earlierUsd)} belongs to earlier runs.`,
      ]
    : ['unknown'];
  const blocks = lines.flatMap((text): Block[] =>
    text ? [{ kind: 'line', tone: 'plain', text }] : [],
  );
  return { title: 'Cost', blocks };
}

async function fillBody(body: HTMLElement, run: Run): Promise<void> {
  try {
    const details = await loadDetails(run);
    if (!details) throw new Error('it is missing');
    const context =
      run.outcome === 'edited' ? [] : details.context.toSpliced(1, 0, costSection(run));
    fill(body, drawDetails({ ...details, context }));
  } catch (error) {
    fill(body, [failureNotice('This run', error)]);
    return;
  }
  if (run.outcome === 'edited' || index.runs.length === 1) return;
  const link = element('a', 'permalink', `Link to run ${run.id}`);
  link.href = `#${encodeURIComponent(run.id)}`;
  body.lastElementChild?.append(link);
}

/** A row whose details are unpacked when it is first opened. */
export function drawRun(run: Run, isOpen: boolean): HTMLElement {
  const [summary, body] = [summaryOf(run), element('div', 'body')];
  const node = element('details', 'run', [summary, body]);
  node.addEventListener('toggle', () => void fillBody(body, run), { once: true });
  node.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    node.open = false;
    summary.focus();
  });
  node.open = isOpen;
  return node;
}
