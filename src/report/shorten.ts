import { truncate } from '../lib/text.js';
import { line, section } from './blocks.js';
import type { Entry } from './entry.js';
import type { Block } from './model.js';

const TEXT_LIMIT = 500;
const SEARCH_LIMIT = 2000;
const MOST_ITEMS = 5;
const MOST_BLOCKS = 10;
const LEFT_OUT = '(left out of this page)';

function shortenBlock(block: Block): Block {
  switch (block.kind) {
    case 'facts':
      return block;
    case 'quote':
      return { ...block, text: truncate(block.text, TEXT_LIMIT) };
    case 'line': {
      const all = block.items ?? [];
      const items = all.slice(0, MOST_ITEMS).map((item) => truncate(item, TEXT_LIMIT));
      return line(block.tone, block.text, all.length > MOST_ITEMS ? [...items, '…'] : items);
    }
    case 'source':
      return line(block.tone, `${block.note} ${LEFT_OUT}`, [block.title]);
    default:
      return { ...block, text: LEFT_OUT, isOpen: false };
  }
}

/** Cuts a run's details once the page is full. The run still counts in the chart and the records. */
export function shorten(entry: Entry, showArgument: string): Entry {
  const { run, details, searchText } = entry;
  const notice = line(
    'plain',
    'To keep the page small, this older run has no output, diffs or source here, and its lists are cut.',
    run.outcome === 'edited' ? [] : [`countercheck show --json ${showArgument}`],
  );
  const findings = details.findings.map(({ title, blocks }) => ({
    title,
    blocks: blocks.slice(0, MOST_BLOCKS).map(shortenBlock),
  }));
  return {
    ...entry,
    details: { ...details, findings: [...findings, ...section('Shortened', [notice])] },
    searchText: searchText.slice(0, SEARCH_LIMIT),
  };
}
