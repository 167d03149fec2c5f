// Rust keeps tests inside source files, where no glob can protect them, so they are put back block
// by block.
// - A block that only gains items, none of which changes what an old one means, is left alone.
// - Any other block is replaced by the base's, as an edited test file is.
// - A test that turns up unchanged in another block has moved with its code, and stays there.
// - A module that is gone is put back in place of the new module that is most like it, if there is one.
import { posix } from 'node:path';
import { groupBy } from '../../lib/collections.js';
import type { InlineRevision, InlineTests, Restoration, SourceFile } from '../../syntax/rules.js';
import { applyEdits, insertAt, type TextEdit } from '../../syntax/text-edits.js';
import { attributesOf, isTestItem } from './statements.js';
import {
  findTestBlocks,
  type Span,
  type TestBlock,
  type TestBlocks,
  type TestItem,
} from './test-blocks.js';

interface RustEdit {
  readonly path: string;
  readonly before: TestBlocks | null;
  /** Null if the file is deleted. */
  readonly after: TestBlocks | null;
}

interface BlockRestoration extends Restoration {
  /** Deleted helpers come back only if restored tests use one of these names. */
  readonly onlyFor?: readonly string[] | undefined;
}

/** The share of its words that a module must have in common with another to be taken for it. */
const ALIKE = 0.5;

const textOf = ({ file }: TestBlock, { start, end }: Span): string => file.source.slice(start, end);
const wordsIn = (block: TestBlock, spans: readonly Span[]): Set<string> =>
  new Set(spans.flatMap((span) => textOf(block, span).match(/\w+/g) ?? []));
const keyOf = ({ within, code }: TestItem): string => within + code;
const isImport = ({ kind }: TestItem): boolean => kind === 'import';

function likeness(one: TestBlock, other: TestBlock): number {
  const [ours, theirs] = [wordsIn(one, one.items), wordsIn(other, other.items)];
  return [...ours].filter((word) => theirs.has(word)).length / new Set([...ours, ...theirs]).size;
}

/** Each of the base's blocks, with the change's block that took its place. */
function pairBlocks(edits: readonly RustEdit[]): Map<TestBlock, TestBlock | undefined> {
  const pairs = new Map<TestBlock, TestBlock | undefined>();
  for (const { before, after } of edits) {
    const byId = new Map(after?.blocks.map((block) => [block.id, block]));
    for (const old of before?.blocks ?? []) {
      // Where `mod tests;` gains a body, that body comes from the file that it named.
      const now = byId.get(old.id);
      pairs.set(old, now?.body && !old.body ? undefined : now);
    }
  }
  const taken = new Set(pairs.values());
  const modules = edits.flatMap(({ after }) => after?.blocks.filter(({ body }) => body) ?? []);
  for (const { before, after } of edits) {
    for (const old of before?.blocks.filter((it) => it.body && !pairs.get(it)?.body) ?? []) {
      const [best] = modules
        .filter((block) => !taken.has(block))
        .map((block) => ({ block, score: likeness(old, block) }))
        .sort((a, b) => b.score - a.score);
      // The tests of a deleted file have no other place to go.
      if (!best || (after && !(best.score >= ALIKE))) continue;
      pairs.set(old, best.block);
      taken.add(best.block);
    }
  }
  return pairs;
}

/** Whether a block has a new item that takes a name which old items use, or that may. */
function redefines(
  block: TestBlock,
  used: ReadonlySet<string>,
  isOld: (item: TestItem) => boolean,
  isMoving: boolean,
): boolean {
  // Code that moves has to be imported from elsewhere, but not under another name.
  const counts = (item: TestItem): boolean =>
    isImport(item) ? !isMoving || /\bas\b/.test(textOf(block, item)) : item.kind === 'helper';
  const isUnknown = ({ expands }: TestItem): boolean =>
    !isMoving && expands !== undefined && !used.has(expands);
  return block.items
    .filter((item) => !isOld(item))
    .some((item) => isUnknown(item) || (counts(item) && item.names.some((it) => used.has(it))));
}

/** The base's text of a span, without some items. */
function without(block: TestBlock, span: Span, items: readonly TestItem[]): string {
  const removals = items.map(({ start, end }) => ({
    start: start - span.start,
    end: end - span.start,
    text: '',
  }));
  return applyEdits(textOf(block, span), removals);
}

/** What to write into the change's files for them to hold the base's inline tests. */
export function restoreInlineTests(edits: readonly RustEdit[]): Restoration[] {
  const pairs = pairBlocks(edits);
  const origins = new Map([...pairs].map(([old, now]) => [now, old]));
  const oldCodes = new Set([...pairs.keys()].flatMap(({ items }) => items.map(({ code }) => code)));
  const arrivals = groupBy(
    edits
      .flatMap(({ after }) => after?.blocks ?? [])
      .flatMap((block) => {
        const had = new Set(origins.get(block)?.items.map(({ code }) => code));
        return block.items
          .filter(({ code }) => !had.has(code))
          .map(({ code }) => ({ code, block }));
      }),
    ({ code }) => code,
  );

  const restoreBlock = (old: TestBlock, { path, after }: RustEdit): BlockRestoration | [] => {
    const now = pairs.get(old);
    const kept = new Set(now?.items.map(keyOf));
    const missing = old.items.filter((item) => !kept.has(keyOf(item)));
    const helpers = old.items.filter(({ kind }) => kind === 'helper');
    const moved = missing.filter((item) => {
      const used = wordsIn(old, [item, ...helpers]);
      const isHome = ({ block }: { block: TestBlock }): boolean =>
        block !== now && !redefines(block, used, ({ code }) => oldCodes.has(code), true);
      return !isImport(item) && arrivals.get(item.code)?.some(isHome);
    });
    const isMoving = moved.length > 0 || (now !== undefined && now.file.path !== path);
    const lost = missing.filter((item) => !moved.includes(item) && !(isMoving && isImport(item)));
    const own = new Set(old.items.map(keyOf));
    const isOld = (item: TestItem): boolean => own.has(keyOf(item));
    if (lost.length === 0 && !(now && redefines(now, wordsIn(old, old.items), isOld, isMoving)))
      return [];

    const needed = wordsIn(
      old,
      old.items.filter((item) => !moved.includes(item) && !isImport(item)),
    );
    const left = moved.filter(
      ({ kind, names }) => kind === 'test' || !names.some((name) => needed.has(name)),
    );
    if (now?.body && old.body && (isMoving || now.id !== old.id)) {
      const isOuterImport = (item: TestItem): boolean => isImport(item) && item.within === '';
      const imports = now.items.filter(isOuterImport).map((item) => textOf(now, item));
      const rest = without(old, old.body, [...left, ...old.items.filter(isOuterImport)]);
      const text = `${rest}${imports.join('\n')}\n`;
      return { ...now.body, path: now.file.path, text, submitted: textOf(now, now.body) };
    }
    const text = without(old, old, left);
    if (now) return { start: now.start, end: now.end, path, text, submitted: textOf(now, now) };
    const hasTests = lost.some(({ kind }) => kind === 'test');
    // A helper may have become product code.
    if (!hasTests && after?.productIds.has(old.id)) return [];
    const end = old.id === '' && !after ? 0 : after?.scopeEnds.get(old.scope);
    const at = end ?? (hasTests ? after?.scopeEnds.get('') : undefined);
    if (at === undefined) return [];
    const onlyFor = hasTests ? undefined : lost.flatMap(({ names }) => names);
    return { ...insertAt(at, `\n${text}\n`), path, submitted: '', onlyFor };
  };
  const all = edits.flatMap(
    (edit) => edit.before?.blocks.flatMap((it) => restoreBlock(it, edit)) ?? [],
  );
  const deleted = new Set(edits.flatMap(({ path, after }) => (after ? [] : path)));
  // A deleted file that comes back needs the `mod` item that names it.
  const used = new Set(
    all
      .filter(({ onlyFor }) => !onlyFor)
      .flatMap(({ path, text }) => [
        ...(text.match(/(?<!\bmod )\b\w+/g) ?? []),
        ...(deleted.has(path) ? path.split(/\W/) : []),
      ]),
  );
  return all.filter(({ onlyFor }) => onlyFor?.some((name) => used.has(name)) ?? true);
}

/** Whether a `#[cfg(test)] mod name;` leads to this file, or to a module above it. */
async function isTestModule(path: string, files: InlineRevision['tree']): Promise<boolean> {
  const module = path.replace(/(\/mod)?\.rs$/, '');
  const [folder, name] = [posix.dirname(module), posix.basename(module)];
  if (!/^\w+$/.test(name) || /^(lib|main)$/.test(name)) return false;
  const declaration = new RegExp(
    String.raw`#\[cfg\((all\()?test\b.*\]\s*(#\[.*\]\s*)*(pub\S* )?mod ${name};`,
  );
  const parents = ['mod', 'lib', 'main'].map((each) => posix.join(folder, `${each}.rs`));
  for (const parent of [`${folder}.rs`, ...parents].filter((it) => it !== path && files.has(it))) {
    if (declaration.test(await files.read(parent)) || (await isTestModule(parent, files)))
      return true;
  }
  return false;
}

/** The same for two versions of a file whose tests differ only in layout and comments. */
function testCodeOf(found: TestBlocks | null): string {
  return JSON.stringify(found?.blocks.map(({ id, items }) => [id, items.map(keyOf)]));
}

async function restore(revisions: AsyncIterable<InlineRevision>): Promise<Restoration[]> {
  const edits: RustEdit[] = [];
  for await (const { path, before, after, tree } of revisions) {
    const isWhole = await isTestModule(path, tree);
    const blocksOf = (file: SourceFile | null): TestBlocks | null =>
      file && findTestBlocks(file, isWhole);
    const edit = { path, before: blocksOf(before), after: blocksOf(after) };
    // A large change could not hold the text of every file that it only reformats.
    if (!before || !after || testCodeOf(edit.before) !== testCodeOf(edit.after)) edits.push(edit);
  }
  return restoreInlineTests(edits);
}

/** The top-level `#[cfg(test)]` and `#[test]` items of a file, with their attributes. */
function inlineTestsOf({ root, source }: SourceFile): TextEdit[] {
  return root.children
    .filter((item) => item.type !== 'attribute_item' && isTestItem(item))
    .map((item) => {
      const { start } = attributesOf(item)[0] ?? item;
      return { start, end: item.end, text: source.slice(start, item.end) };
    });
}

function graft(code: SourceFile, tests: SourceFile): string | null {
  const [own, wanted] = [inlineTestsOf(code), inlineTestsOf(tests)];
  const [was, is] = [own, wanted].map((items) => items.map(({ text }) => text).join('\n\n'));
  if (was === is) return null;
  const removals = own.map((item) => ({ ...item, text: '' }));
  return `${applyEdits(code.source, removals)}\n${is ?? ''}\n`;
}

export const rustInlineTests: InlineTests = { graft, restore, isTestModule };
