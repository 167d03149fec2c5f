// Vitest runs the tests that a source file keeps under `if (import.meta.vitest)`.
import { field, fieldText, type SyntaxNode } from '../../syntax/nodes.js';
import type { InlineRevision, InlineTests, Restoration, SourceFile } from '../../syntax/rules.js';
import { applyEdits, insertAt } from '../../syntax/text-edits.js';

const MARK = /import\.meta\.vitest/;

const blocksOf = (file: SourceFile | null): SyntaxNode[] =>
  file?.root.children.filter(
    (node) => node.type === 'if_statement' && MARK.test(fieldText(node, 'condition')),
  ) ?? [];

const statementsOf = (block: SyntaxNode): readonly SyntaxNode[] =>
  field(block, 'consequence')?.children ?? [];
const textsOf = (nodes: readonly SyntaxNode[]): string[] => nodes.map(({ text }) => text);
const isTest = ({ text }: SyntaxNode): boolean => /^(it|test|describe|suite)\b/.test(text);

/** Whether the blocks only gain tests after the old ones. A new hook or helper could change those. */
function onlyGrow(old: readonly SyntaxNode[], now: readonly SyntaxNode[]): boolean {
  const partsOf = (block: SyntaxNode): SyntaxNode[] => [
    field(block, 'condition') ?? block,
    ...statementsOf(block),
  ];
  const [was, is] = [old.flatMap(partsOf), now.flatMap(partsOf)];
  return was.every(({ text }, at) => is[at]?.text === text) && is.slice(was.length).every(isTest);
}

async function restore(edited: AsyncIterable<InlineRevision>): Promise<Restoration[]> {
  const revisions: InlineRevision[] = [];
  for await (const revision of edited) revisions.push(revision);
  const testsIn = (file: SourceFile | null): string[] =>
    textsOf(blocksOf(file).flatMap(statementsOf).filter(isTest));
  const arrivals = new Set(
    revisions.flatMap(({ before, after }) => {
      const had = new Set(testsIn(before));
      return testsIn(after).filter((text) => !had.has(text));
    }),
  );
  const restorations = revisions.flatMap(({ path, before, after }): Restoration[] => {
    const [old, now] = [blocksOf(before), blocksOf(after)];
    if (!after || old.length === 0 || onlyGrow(old, now)) return [];
    // A test that turns up unchanged in another file has moved with its code, and stays there.
    const moved = testsIn(before).filter((text) => arrivals.has(text));
    const text = moved.reduce((rest, test) => rest.replace(test, ''), textsOf(old).join('\n'));
    if (now.length === 0)
      return [{ ...insertAt(after.source.length, `\n${text}\n`), path, submitted: '' }];
    return now.map(({ start, end, text: submitted }, at) => ({
      path,
      start,
      end,
      submitted,
      text: at === now.length - 1 ? text : '',
    }));
  });
  return restorations;
}

function graft(code: SourceFile, tests: SourceFile): string | null {
  const [own, wanted] = [blocksOf(code), textsOf(blocksOf(tests)).join('\n')];
  if (textsOf(own).join('\n') === wanted) return null;
  const removals = own.map(({ start, end }) => ({ start, end, text: '' }));
  return `${applyEdits(code.source, removals)}\n${wanted}\n`;
}

export const javascriptInlineTests: InlineTests = { mark: MARK, graft, restore };
