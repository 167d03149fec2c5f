import type { ObjectStore } from '../../git/object-store.js';
import { groupBy } from '../../lib/collections.js';
import { CountercheckError } from '../../lib/errors.js';
import { foldName } from '../../lib/globs.js';
import { listSome } from '../../lib/text.js';
import type { Snapshot } from '../../model/snapshot.js';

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
