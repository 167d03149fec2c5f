import type { Block, Code, Fact, Fold, Section } from '../model.js';
import { drawCode } from './code.js';
import { breakable, button, element, fill, prose, scrollable } from './dom.js';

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

function foldBody(fold: Fold | Code): HTMLElement[] {
  if (fold.kind === 'code') return drawCode(fold);
  const { kind, title, command, text } = fold;
  // A progress bar redraws its line with a carriage return.
  const output = (): string => text.replace(/\r\n?/g, '\n').trimEnd() || '(no output)';
  const body = scrollable(element('pre', kind, output()), title);
  if (kind === 'output') requestAnimationFrame(() => (body.scrollTop = body.scrollHeight));
  return command ? [element('p', 'command', command), body] : [body];
}

function drawFold(fold: Fold | Code): HTMLElement {
  const summary = element('summary', '', [
    element('b', `mark ${fold.tone}`, breakable(fold.title)),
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
    case 'quote': {
      const { text, marked } = block;
      const at = marked ? text.indexOf(marked) : -1;
      const parts = [
        text.slice(0, at),
        element('mark', '', marked),
        text.slice(at + marked.length),
      ];
      return element('blockquote', '', at < 0 ? text : parts);
    }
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
