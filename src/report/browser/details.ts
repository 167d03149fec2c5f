import type { ProofLine } from '../../model/proof.js';
import type { Block, Fact, Fold, Section, Source, Tone } from '../model.js';
import { button, element, fill, labelled, prose } from './dom.js';

/** Each state is spelled out beside its line, so that colour only repeats it. */
const STATES: Record<ProofLine['state'], { name: string; tone: Tone; meaning: string }> = {
  held: { name: 'held', tone: 'good', meaning: 'a test caught a bug planted there' },
  run: { name: 'run', tone: 'plain', meaning: 'a test runs it' },
  survived: { name: 'bug survived', tone: 'doubt', meaning: 'no test caught the planted bug' },
  not_run: { name: 'not run', tone: 'doubt', meaning: 'no test runs it' },
  not_measured: { name: 'not measured', tone: 'plain', meaning: 'it is unknown if a test runs it' },
};

const FIRST_ITEMS = 8;

function itemList(items: readonly string[]): HTMLElement {
  const rows = items.map((item) => element('li', '', item));
  const list = element('ul', 'items', rows.slice(0, FIRST_ITEMS));
  const next = rows[FIRST_ITEMS];
  if (!next) return list;
  const more = button('link', `Show all ${items.length}`, () => {
    fill(list, rows);
    next.tabIndex = -1;
    next.focus();
  });
  list.append(element('li', 'more', [more]));
  return list;
}

/** Unified-diff hunks, each line under its old and new numbers. */
function diffLines(diff: string): HTMLElement[] {
  let [before, after] = [0, 0];
  return diff.split('\n').map((text) => {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(text);
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
    const kind = { '+': 'added', '-': 'removed', ' ': 'kept' }[text.charAt(0)] ?? 'hunk';
    const row = element('div', kind, [element('span', '', text)]);
    if (kind === 'removed' || kind === 'kept') row.dataset.before = String(before++);
    if (kind === 'added' || kind === 'kept') row.dataset.after = String(after++);
    return row;
  });
}

/** The text may scroll, so the keyboard must be able to reach it. */
function scrollable(body: HTMLElement, title: string): HTMLElement {
  body.tabIndex = 0;
  body.setAttribute('role', 'group');
  return labelled(body, title);
}

function foldBody(fold: Fold | Source): HTMLElement[] {
  if (fold.kind === 'source') {
    const rows = fold.lines.map(({ line, state, text }) =>
      element('div', STATES[state].tone, [
        element('b', '', STATES[state].name),
        element('span', 'number', String(line)),
        element('span', '', text),
      ]),
    );
    const meanings = Object.entries(STATES)
      .filter(([state]) => fold.lines.some((line) => line.state === state))
      .map(([, { name, meaning }]) => `${name}: ${meaning}`);
    const legend = element('p', 'states', meanings.join(' · '));
    return [scrollable(element('div', 'source', rows), fold.title), legend];
  }
  const { kind, title, command, text } = fold;
  // A progress bar redraws its line with a carriage return.
  const output = (): string => text.replace(/\r\n?/g, '\n').trimEnd() || '(no output)';
  const body = scrollable(
    kind === 'diff' ? element('div', 'diff', diffLines(text)) : element('pre', '', output()),
    title,
  );
  if (kind === 'output') requestAnimationFrame(() => (body.scrollTop = body.scrollHeight));
  return command ? [element('p', 'command', command), body] : [body];
}

function drawFold(fold: Fold | Source): HTMLElement {
  const summary = element('summary', '', [
    element('b', `mark ${fold.tone}`, fold.title),
    element('span', 'note', fold.note),
  ]);
  const node = element('details', 'fold', [summary]);
  const drawBody = (): void => {
    if (node.children.length === 1) node.append(...foldBody(fold));
  };
  node.addEventListener('toggle', drawBody);
  node.open = fold.isOpen;
  if (fold.isOpen) drawBody();
  return node;
}

function drawFact([label, value, style]: Fact): HTMLElement[] {
  return [element('dt', '', label), element('dd', style, value)];
}

function drawBlock(block: Block): HTMLElement {
  switch (block.kind) {
    case 'quote':
      return element('blockquote', '', block.text);
    case 'facts':
      return element('dl', 'facts', block.facts.map(drawFact));
    case 'line':
      return element('div', 'line', [
        element('p', `mark ${block.tone}`, prose(block.text)),
        block.items && itemList(block.items),
      ]);
    default:
      return drawFold(block);
  }
}

export function drawSections(className: string, sections: readonly Section[]): HTMLElement {
  const draw = ({ title, blocks }: Section): HTMLElement =>
    element('section', '', [element('h3', '', title), blocks.map(drawBlock)]);
  return element('div', className, sections.map(draw));
}
