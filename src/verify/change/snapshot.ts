import { RECEIPTS_FOLDER } from '../../config/schema.js';
import { findSmudged } from '../../git/filters.js';
import { notFetched, type ObjectStore } from '../../git/object-store.js';
import { findOperationInProgress, findStaleBase } from '../../git/repository.js';
import { type Capture, captureWorkTree } from '../../git/work-tree.js';
import { groupBy } from '../../lib/collections.js';
import { CountercheckError } from '../../lib/errors.js';
import { foldName, matchAny, tidyPattern } from '../../lib/globs.js';
import { leadsOut } from '../../lib/paths.js';
import { listSome } from '../../lib/text.js';
import type { Snapshot } from '../../model/snapshot.js';
import { type FileChange, isAttributesFile, SYMLINK_MODE } from '../../model/tree.js';
import type { Source } from '../../workspace/source.js';
import { fillInRealFiles } from './real-files.js';

/** A Mac's disk holds only one of two such files, so the tests would not see the other. */
async function assertNamesDiffer({ tree, changes }: Snapshot, store: ObjectStore): Promise<void> {
  const written = changes.filter(({ after }) => after);
  if (written.length === 0) return;
  const byName = groupBy((await store.list(tree)).keys(), foldName);
  const twins = written
    .map(({ path }) => byName.get(foldName(path)) ?? [])
    .find((paths) => paths.length > 1);
  if (!twins) return;
  throw new CountercheckError(
    'names_fold_alike',
    `These names differ only in case or Unicode form, so some disks hold only one of the files: ${listSome(twins)}. Rename or remove one.`,
  );
}

/** A gate's verdict is taken to be about the commit, so the files that it tracks must be the commit's. */
export async function assertMatchesCommit(snapshot: Snapshot, store: ObjectStore): Promise<void> {
  await assertNamesDiffer(snapshot, store);
  if (!snapshot.dirty) return;
  const explained = new Set([...snapshot.smudged, ...snapshot.outsideLinks]);
  const differing = (await store.diff(snapshot.headTree, snapshot.tree)).filter(
    ({ path, before }) => before && !explained.has(path),
  );
  const textOf = await store.readTexts(differing.flatMap(({ before, after }) => [before, after]));
  // A file that was committed with CRLF before .gitattributes asked for LF differs in every checkout.
  const edited = differing.filter(({ before, after }) => {
    const [was, is] = [before, after].map((version) => textOf(version)?.replaceAll('\r\n', '\n'));
    return was === undefined || was !== is || before?.mode !== after?.mode;
  });
  if (edited.length === 0) return;
  throw new CountercheckError(
    'checkout_edited',
    `The checkout differs from its commit, so a verdict on it would not be one on the commit: ${listSome(edited.map(({ path }) => path))}. Let no earlier step edit tracked files; a [[setup]] can do that in the sandbox.`,
  );
}

const LONGEST_LINK = 4096;
const isReceipt = matchAny([`${RECEIPTS_FOLDER}/**/*`]);

async function findOutsideLinks(
  store: ObjectStore,
  tree: string,
  changes: readonly FileChange[],
): Promise<string[]> {
  const changed = changes.filter(({ after }) => after?.mode === SYMLINK_MODE);
  if (changed.length === 0) return [];
  const links = [...(await store.list(tree))].filter(([, { mode }]) => mode === SYMLINK_MODE);
  const contents = await store.read(
    links.map(([, { id }]) => id),
    LONGEST_LINK,
  );
  const targets = new Map(
    links.map(([path, { id }]) => [foldName(path), contents.get(id)?.toString() ?? '/']),
  );
  const areAmbiguous = targets.size < links.length;
  return changed.map(({ path }) => path).filter((path) => areAmbiguous || leadsOut(path, targets));
}

async function assertFetched(store: ObjectStore, commit: string): Promise<void> {
  if (store.isPartial && !(await store.holdsAllOf(commit))) throw notFetched(commit);
}

/** `linked` folders are dependencies, and no part of the change even if nothing ignores them. */
export async function takeSnapshot(source: Source, linked: readonly string[]): Promise<Snapshot> {
  const { host, repository, base, store } = source;
  const skipped = [`${RECEIPTS_FOLDER}/`, ...linked.map(tidyPattern)];
  await assertFetched(store, base.mergeBase);
  const [capture, staleBase] = await Promise.all([
    captureWorkTree(repository, store, { host, skipped }),
    findStaleBase(repository, base),
    store.list(base.mergeBase),
  ]);
  const frozen = await freeze(source, capture, skipped);
  return { ...frozen, staleBase, inProgress: findOperationInProgress(repository) };
}

/** The repository's `head` as it was committed, whatever the working tree holds. */
export async function snapshotOfCommit(source: Source): Promise<Snapshot> {
  const { repository, base, store } = source;
  for (const commit of [base.mergeBase, repository.head]) await assertFetched(store, commit);
  const [tree] = await Promise.all([store.treeOf(repository.head), store.list(base.mergeBase)]);
  const capture = { tree, headTree: tree, nestedRepositories: [], ignoredModes: [] };
  return { ...(await freeze(source, capture, null)), staleBase: null, inProgress: null };
}

/** `skipped` is null where the capture is not of the working tree. */
async function freeze(
  source: Source,
  capture: Capture,
  skipped: readonly string[] | null,
): Promise<Omit<Snapshot, 'staleBase' | 'inProgress'>> {
  const { repository, base, store } = source;
  const asCommitted = await store.diff(base.mergeBase, capture.tree);
  const {
    change,
    head,
    base: baseTree,
    ...leftOut
  } = await fillInRealFiles(source, capture, { changes: asCommitted, skipped });
  const isPlain = change === capture.tree && baseTree === base.mergeBase;
  const captured = isPlain ? asCommitted : await store.diff(baseTree, change);
  const outsideLinks = await findOutsideLinks(store, change, captured);
  const tree = await store.edit(
    change,
    outsideLinks.map((path) => ({ path, version: null })),
  );
  const changes = tree === change ? captured : await store.diff(baseTree, tree);
  if (changes.some(({ path }) => isAttributesFile(path))) store.layout.attributesFrom = baseTree;
  return {
    tree,
    baseTree,
    headTree: head,
    basePaths: [...(await store.list(baseTree)).keys()],
    changes: changes.filter(({ path }) => path === RECEIPTS_FOLDER || !isReceipt(path)),
    dirty: change !== head,
    outsideLinks,
    smudged: await findSmudged(repository, store, { base: baseTree, head }, changes),
    ...leftOut,
  };
}
