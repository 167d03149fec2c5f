import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Operation, StaleBase } from '../model/snapshot.js';
import { type Base, findCommit, findMergeBase, type Repository } from './repository.js';

// These are the states in which other people's commits are counted as part of the change. They are
// read from the user's `.git`, so they may explain a verdict but must never alter one.

/** What git keeps in its folder during each operation. A rebase can also merge, so it comes first. */
const MARKERS: readonly (readonly [file: string, operation: Operation])[] = [
  ['rebase-apply/applying', 'am'],
  ['rebase-apply', 'rebase'],
  ['rebase-merge', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
];

export function findOperationInProgress({ gitDir }: Repository): Operation | null {
  return MARKERS.find(([file]) => existsSync(path.join(gitDir, file)))?.[1] ?? null;
}

/** The branch that a local branch tracks, or else its namesake on `origin`. */
async function findUpstream({ git }: Repository, branch: string): Promise<string | null> {
  const ref = `refs/heads/${branch}`;
  const listed = await git.attempt(['for-each-ref', '--format=%(refname) %(upstream:short)', ref]);
  const [name, upstream] = listed.stdout.toString().split(/[ \n]/);
  return name === ref ? upstream || `origin/${branch}` : null;
}

/** Finds commits of the base's upstream that HEAD holds and the base lacks. */
export async function findStaleBase(repository: Repository, base: Base): Promise<StaleBase | null> {
  if (!base.revision || base.tip === repository.head) return null;
  const upstream = await findUpstream(repository, base.revision);
  const tip = upstream && (await findCommit(repository, upstream));
  const shared = tip && tip !== base.tip && (await findMergeBase(repository, tip));
  if (!shared) return null;
  const counted = await repository.git.attempt([
    'rev-list',
    '--count',
    shared,
    `^${base.tip}`,
    '--',
  ]);
  const commits = Number(counted.stdout.toString());
  return commits > 0 ? { upstream, commits } : null;
}
