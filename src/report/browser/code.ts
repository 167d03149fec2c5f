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
  // The old number of a removed line would read as a slip among the new ones.
  const isNumbered = line !== null && (sign !== '-' || isMarked);
  return [
    element('div', `row ${SIGNS[sign]}${isMarked ? ` marked ${tone}` : ''}`, [
      element('b', state?.tone, state?.name),
      element('span', 'number', isNumbered ? String(line) : ''),
      element('span', 'text', sign + text),
    ]),
    ...(notes ?? []).map((note) =>
      element('p', `remark ${tone}`, element('span', '', prose(note))),
    ),
  ];
}

/** A button that gives way to what it stands for. */
function folded(lines: number, draw: () => HTMLElement[]): HTMLElement {
  const label = element('span', '', `Show ${counted(lines, 'more line')}`);
  const unfold = button('unfold', label, () => {
    const drawn = draw();
    unfold.replaceWith(...drawn);
    drawn[0]?.setAttribute('tabindex', '-1');
    drawn[0]?.focus({ preventScroll: true });
  });
  return unfold;
}

function drawExcerpt({ title, rows }: Excerpt, tone: Tone): HTMLElement {
  // The indentation that all rows share would only push the code off a narrow screen.
  const indent = Math.min(...rows.map(({ text }) => text.search(/\S/)).filter((at) => at >= 0));
  const draw = (row: Row): HTMLElement[] => drawRow({ ...row, text: row.text.slice(indent) }, tone);
  const drawn = rows.map((row, at) => {
    if (!row.isFolded) return draw(row);
    if (rows[at - 1]?.isFolded) return null;
    const end = rows.findIndex((it, index) => index > at && !it.isFolded);
    const hidden = rows.slice(at, end < 0 ? undefined : end);
    return folded(hidden.length, () => hidden.flatMap(draw));
  });
  return element('div', 'excerpt', [title && element('h4', '', element('span', '', title)), drawn]);
}

export function drawCode({ excerpts, title, tone }: Code): HTMLElement[] {
  const states = new Set(excerpts.flatMap(({ rows }) => rows.flatMap((row) => stateOf(row) ?? [])));
  const meanings = Object.values(STATES)
    .filter((state) => state.meaning && states.has(state))
    .map(({ name, meaning }) => `${name}: ${meaning}`);
  const draw = (it: Excerpt): HTMLElement => drawExcerpt(it, tone === 'bad' ? tone : 'doubt');
  const hidden = excerpts.filter(({ isFolded }) => isFolded);
  const drawn = [
    excerpts.filter(({ isFolded }) => !isFolded).map(draw),
    hidden.length > 0 && folded(hidden.flatMap(({ rows }) => rows).length, () => hidden.map(draw)),
  ];
  const diff = element(
    'div',
    states.size > 0 ? 'diff measured' : 'diff',
    element('div', '', drawn),
  );
  const legend = meanings.length > 0 ? [element('p', 'states', meanings.join(' · '))] : [];
  return [scrollable(diff, title), ...legend];
}
