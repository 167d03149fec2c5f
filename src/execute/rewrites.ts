// Every tracked file is watched, and only those that a check wrote are asked whether they are protected.
import path from 'node:path';
import { hasGeneratedHeader } from '../files/roles.js';
import { sourceOf } from '../files/tests.js';
import { readFiles } from '../files/trees.js';
import { blobId, type ObjectStore } from '../git/object-store.js';
import { hasInlineTests, parse, syntaxOf } from '../languages/parse.js';
import { DECLARES_TEST_FUNCTION } from '../languages/shared/file-names.js';
import { matchAny, parentFolders } from '../lib/globs.js';
import { decodeText } from '../lib/text.js';
import { seenIn } from '../model/run-result.js';
import { readPlainFile } from '../workspace/copy-files.js';
import type { Change } from './change.js';
import type { CheckRun, Rewrite } from './job.js';

const LARGEST_COMPARED = 64 * 1024 * 1024;

/** A language with no mark of its own would otherwise have tests in every file. */
const showsTests = (file: string, text = ''): boolean =>
  (syntaxOf(file)?.inlineTests?.mark ?? DECLARES_TEST_FUNCTION).test(text);

/** Whether a write may have changed the tests inside a source file. One that was undone may have. */
async function mayAlterTests(file: string, was: string, is: string): Promise<boolean> {
  if (!hasInlineTests(file, was) || hasGeneratedHeader(was)) return false;
  if (was === is) return true;
  const withoutLayout = (text: string): string => text.replace(/[\s,;()'"]/g, '');
  if (withoutLayout(was) === withoutLayout(is)) return false;
  const [before, after] = [await parse(file, was), await parse(file, is)];
  return !!before && (!after || syntaxOf(file)?.inlineTests?.graft(after, before) !== null);
}

/** `tree` is what the copy at `root` was made from. */
export async function describeRewrites(
  paths: readonly string[],
  { tree, root }: Record<'tree' | 'root', string>,
  store: ObjectStore,
): Promise<Rewrite[]> {
  const files = await store.list(tree);
  const rewrites: Rewrite[] = [];
  for (const file of paths) {
    const content = readPlainFile(path.join(root, file), LARGEST_COMPARED);
    const id = typeof content === 'string' ? null : blobId(store.objectFormat, content);
    const was = hasInlineTests(file) && (await readFiles(store, tree, [file])).get(file);
    const is = typeof content === 'string' || !was ? '' : decodeText(content);
    const holdsTests = !!was && (await mayAlterTests(file, was, is));
    const isRestored = id === files.get(file)?.id;
    rewrites.push({ path: file, isRestored, ...(holdsTests && { holdsTests }) });
  }
  return rewrites;
}

/**
 * The runs with only the rewrites of protected files, and of folders that hold one. They are taken
 * together, since one check may write a file that a later one reports tests from.
 */
export async function keepProtected(
  runs: ReadonlyMap<string, CheckRun>,
  tree: string,
  { plan, rules }: Change,
  store: ObjectStore,
): Promise<ReadonlyMap<string, CheckRun>> {
  const all = [...runs.values()];
  const written = new Set(all.flatMap(({ rewritten }) => rewritten.map((it) => it.path)));
  if (written.size === 0) return runs;
  const files = await store.list(tree);
  const isExempt = matchAny(rules.file.unprotected);
  const placesOf = (file: string): string[] => [file, ...parentFolders(file)];
  const found = await plan.findProtected(
    [...files.keys()].filter((file) => placesOf(file).some((it) => written.has(it))),
    all
      .flatMap(({ observed }) => [...(seenIn(observed)?.runnerOfFile.keys() ?? [])])
      .flatMap((file) => sourceOf(file, files) ?? []),
  );
  const ofTests = all.flatMap(({ rewritten }) => rewritten.filter((it) => it.holdsTests));
  const onBase = await readFiles(
    store,
    plan.baseline,
    ofTests.map((it) => it.path),
  );
  // A check may always have touched a file, which the base's run shows only if the file held tests.
  const mixed = ofTests.flatMap((it) =>
    !it.isRestored || showsTests(it.path, onBase.get(it.path)) ? it.path : [],
  );
  const kept = new Set([...found.flatMap(placesOf), ...mixed.filter((it) => !isExempt(it))]);
  return new Map(
    [...runs].map(([name, run]) => [
      name,
      { ...run, rewritten: run.rewritten.filter((it) => kept.has(it.path)) },
    ]),
  );
}
