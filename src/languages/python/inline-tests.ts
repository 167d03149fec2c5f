// A source file may hold doctests, and tests of its own at its top level. Each is put back by the
// name of what holds it. One that is gone with its function shows as a test that no longer runs.
import { ancestors, descendants, field, nameOf, type SyntaxNode } from '../../syntax/nodes.js';
import type { InlineRevision, InlineTests, Restoration, SourceFile } from '../../syntax/rules.js';
import { applyEdits, type TextEdit } from '../../syntax/text-edits.js';

/** A place for a test. Its `text` is empty where a definition has no docstring. */
interface Slot extends TextEdit {
  /** What must follow a docstring that is put in an empty slot. */
  readonly separator: string;
  /** Each example of a docstring with its output, or the whole text of a test. */
  readonly checks: readonly string[];
}

const EXAMPLE = /^[ \t]*>>>.*(\n(?![ \t]*>>>)[ \t]*\S.*)*/gm;

function examplesIn(docstring: SyntaxNode | undefined): string[] {
  const text = docstring?.text.replaceAll('\r', '').replace(/^\w*("""|'''|"|')|\s*("""|''')$/g, '');
  return (text?.match(EXAMPLE) ?? []).map((example) => {
    const indent = example.indexOf('>');
    return example.replace(new RegExp(`^[ \\t]{0,${indent}}`, 'gm'), '');
  });
}

function isTest(node: SyntaxNode): boolean {
  const definition = field(node, 'definition') ?? node;
  const isNamed = (each: SyntaxNode): boolean => nameOf(each).startsWith('test');
  // Product code has names like `test_connection` too, but seldom asserts in them.
  const asserts = descendants(node, 'function_definition').some(
    (each) => isNamed(each) && /^\s*assert\b|\bself\.assert|\bpytest\.raises/m.test(each.text),
  );
  const isSuite = /^class (Test|\w+\(.*TestCase\b)/.test(definition.text);
  return asserts && (isSuite || isNamed(definition));
}

function docstringSlot(body: SyntaxNode | undefined, source: string): Slot | undefined {
  const first = body?.children[0];
  if (!first) return undefined;
  const { start, end, text, type, children } = first;
  if (type === 'expression_statement' && children[0]?.type === 'string')
    return { start, end, text, separator: '', checks: examplesIn(first) };
  const before = source.slice(source.lastIndexOf('\n', start) + 1, start);
  const separator = /\S/.test(before) ? '; ' : `\n${before}`;
  return { start, end: start, text: '', separator, checks: [] };
}

/** By their dotted names. The module's own is ''. */
function slotsOf(file: SourceFile | null): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  if (!file) return slots;
  const tests = file.root.children.filter(isTest);
  const holders = descendants(file.root, 'module', 'function_definition', 'class_definition');
  for (const holder of holders) {
    const path = [holder, ...ancestors(holder)];
    if (path.some((node) => tests.includes(node))) continue;
    const slot = docstringSlot(field(holder, 'body') ?? holder, file.source);
    const name = path.map(nameOf).filter(Boolean).reverse().join('.');
    // A property's setter shares its name.
    if (slot && !slots.get(name)?.checks.length) slots.set(name, slot);
  }
  for (const test of tests) {
    const { start, end, text } = test;
    const name = `test ${nameOf(field(test, 'definition') ?? test)}`;
    slots.set(name, { start, end, text, separator: '', checks: [text] });
  }
  return slots;
}

/** Examples that are only added after the old ones cannot change what those do. */
const keeps = (now: Slot, old: Slot): boolean =>
  old.checks.every((check, at) => now.checks[at] === check);

const fill = ({ start, end, separator }: Slot, { text }: Slot): TextEdit => ({
  start,
  end,
  text: text + separator,
});

async function restore(edited: AsyncIterable<InlineRevision>): Promise<Restoration[]> {
  const revisions: InlineRevision[] = [];
  for await (const revision of edited) revisions.push(revision);
  const files = revisions.map(({ path, before, after }) => ({
    path,
    was: slotsOf(before),
    is: slotsOf(after),
  }));
  const restorations = new Map<Slot, Restoration>();
  for (const file of files) {
    for (const [name, old] of file.was) {
      const movedTo = files.find(({ was, is }) => name && is.has(name) && !was.has(name));
      const home = file.is.has(name) ? file : movedTo;
      const now = home?.is.get(name);
      if (!home || !now || keeps(now, old)) continue;
      restorations.set(now, { ...fill(now, old), path: home.path, submitted: now.text });
    }
  }
  return [...restorations.values()];
}

function graft(code: SourceFile, tests: SourceFile): string | null {
  const wanted = slotsOf(tests);
  const edits = [...slotsOf(code)].flatMap(([name, own]) => {
    const other = wanted.get(name);
    if (!other || (keeps(own, other) && keeps(other, own))) return [];
    return fill(own, { ...other, text: other.text || '""' });
  });
  return edits.length > 0 ? applyEdits(code.source, edits) : null;
}

export const pythonInlineTests: InlineTests = {
  mark: />>>|^(async )?def test|^class (Test|\w+\(.*TestCase\b)/m,
  graft,
  restore,
};
