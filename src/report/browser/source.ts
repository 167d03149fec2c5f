import type { ProofLine } from '../../model/proof.js';
import type { Tone } from '../model.js';
import { element } from './dom.js';

/** Each state is spelled out beside its line, so that colour only repeats it. */
const STATES: Record<ProofLine['state'], { name: string; tone: Tone; meaning: string }> = {
  held: { name: 'held', tone: 'good', meaning: 'a test caught a bug planted there' },
  run: { name: 'run', tone: 'plain', meaning: 'a test runs it' },
  survived: { name: 'bug survived', tone: 'doubt', meaning: 'no test caught the planted bug' },
  not_run: { name: 'not run', tone: 'doubt', meaning: 'no test runs it' },
  not_measured: { name: 'not measured', tone: 'plain', meaning: 'it is unknown if a test runs it' },
};

/** The changed lines of one file, each with its number and state. */
export function sourceLines(lines: readonly ProofLine[]): HTMLElement[] {
  return lines.map(({ line, state, text }) =>
    element('div', STATES[state].tone, [
      element('b', '', STATES[state].name),
      element('span', 'number', String(line)),
      element('span', '', text),
    ]),
  );
}

/** Explains the states that occur among these lines. */
export function sourceLegend(lines: readonly ProofLine[]): HTMLElement {
  const used = new Set<string>(lines.map(({ state }) => state));
  const meanings = Object.entries(STATES)
    .filter(([state]) => used.has(state))
    .map(([, { name, meaning }]) => `${name}: ${meaning}`);
  return element('p', 'states', meanings.join(' · '));
}
