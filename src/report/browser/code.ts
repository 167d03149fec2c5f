import type { ProofLine } from '../../model/proof.js';
import type { Code, Excerpt, Row, Tone } from '../model.js';
import { button, element, prose, scrollable } from './dom.js';
import { counted } from './words.js';

/** Each state is spelled out beside its line, so that colour only repeats it. */
const STATES: Record<ProofLine['state'] | 'gap', { name: string; tone: Tone; meaning: string }> = {
  held: { name: 'held', tone: 'good', meaning: 'a test caught a bug planted there' },
  run: { name: 'run', tone: 'plain', meaning: 'a test runs it' },
  gap: { name: 'gap', tone: 'doubt', meaning: '' },
  survived: { name: 'gap', tone: 'doubt', meaning: 'no test notices a bug there' },
  not_run: { name: 'not run', tone: 'doubt', meaning: 'no test runs it' },
  not_measured: { name: 'unknown', tone: 'plain', meaning: 'a test may or may not run it' },
};
const SIGNS = { '+': 'added', '-': 'removed', ' ': 'kept' };

/** A line with a gap never reads as held, whatever bug was caught there. */
function stateOf({ state, notes }: Row): (typeof STATES)['gap'] | undefined {
  return state && STATES[notes && state !== 'not_run' ? 'gap' : state];
}

function drawRow(row: Row, tone: Tone): HTMLElement[] {
  const { sign, line, text, notes } = row;
  const state = stateOf(row);
  const isMarked = notes !== undefined || state?.tone === 'doubt';
  return [
    element('div', `row ${SIGNS[sign]}${isMarked ? ` marked ${tone}` : ''}`, [
      element('b', state?.tone, state?.name),
      element('span', 'number', line === null ? '' : String(line)),
      element('span', 'text', sign + text),
    ]),
    ...(notes ?? []).map((note) =>
      element('p', `remark ${tone}`, element('span', '', prose(note))),
    ),
  ];
}

function drawFolded(rows: readonly Row[], tone: Tone): HTMLElement {
  const unfold = button(
    'unfold',
    element('span', '', `Show ${counted(rows.length, 'line')}`),
    () => {
      const drawn = rows.flatMap((row) => drawRow(row, tone));
      unfold.replaceWith(...drawn);
      drawn[0]?.setAttribute('tabindex', '-1');
      drawn[0]?.focus({ preventScroll: true });
    },
  );
  return unfold;
}

function drawExcerpt({ title, rows }: Excerpt, tone: Tone): HTMLElement {
  const drawn = rows.map((row, at) => {
    if (!row.isFolded) return drawRow(row, tone);
    if (rows[at - 1]?.isFolded) return null;
    const end = rows.findIndex((it, index) => index > at && !it.isFolded);
    return drawFolded(rows.slice(at, end < 0 ? undefined : end), tone);
  });
  return element('div', 'excerpt', [title && element('h4', '', element('span', '', title)), drawn]);
}

export function drawCode({ excerpts, title, tone }: Code): HTMLElement[] {
  const states = new Set(excerpts.flatMap(({ rows }) => rows.flatMap((row) => stateOf(row) ?? [])));
  const meanings = Object.values(STATES)
    .filter((state) => state.meaning && states.has(state))
    .map(({ name, meaning }) => `${name}: ${meaning}`);
  const drawn = excerpts.map((excerpt) => drawExcerpt(excerpt, tone === 'bad' ? tone : 'doubt'));
  const diff = element(
    'div',
    states.size > 0 ? 'diff measured' : 'diff',
    element('div', '', drawn),
  );
  const legend = meanings.length > 0 ? [element('p', 'states', meanings.join(' · '))] : [];
  return [scrollable(diff, title), ...legend];
}
