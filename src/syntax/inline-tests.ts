import type { SourceFile } from './parse.js';
import { attributesOf, isTestItem } from '../languages/rust/statements.js';
import { applyEdits, type TextEdit } from './text-edits.js';

/** The top-level `#[cfg(test)]` and `#[test]` items of a Rust file, with their attributes. */
function inlineTestsOf({ root, source }: SourceFile): TextEdit[] {
  return root.children
    .filter((item) => item.type !== 'attribute_item' && isTestItem(item))
    .map((item) => {
      const { start } = attributesOf(item)[0] ?? item;
      return { start, end: item.end, text: source.slice(start, item.end) };
    });
}

/** One version's code with another version's inline tests. Null if they have the same tests. */
export function withInlineTestsOf(code: SourceFile, tests: SourceFile): string | null {
  const [own, wanted] = [inlineTestsOf(code), inlineTestsOf(tests)];
  const [was, is] = [own, wanted].map((items) => items.map(({ text }) => text).join('\n\n'));
  if (was === is) return null;
  const removals = own.map((item) => ({ ...item, text: '' }));
  return `${applyEdits(code.source, removals)}\n${is ?? ''}\n`;
}
