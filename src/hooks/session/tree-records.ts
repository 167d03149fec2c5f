// What the sessions in one working tree know of each other. Each fact has a file of its own, so
// that hooks which run side by side need no lock.
import { rmSync } from 'node:fs';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import type { Occasion } from '../agents/agent.js';
import { type Address, storedAt } from './state.js';

type Tree = Omit<Address, 'id'>;

const fileFor = ({ host, root }: Tree, fact: string): string => storedAt(host, { root, fact });

export function recordCall(address: Address, agent: string, occasion: Occasion): void {
  saveRecord(fileFor(address, `${agent} ${occasion}`), Date.now());
}

/** When an agent last called a hook in this tree, in milliseconds since 1970. */
export function lastCall(tree: Tree, agent: string, occasion: Occasion): number | undefined {
  return loadRecord(fileFor(tree, `${agent} ${occasion}`)) as number | undefined;
}

export function recordLatest(address: Address): void {
  saveRecord(fileFor(address, 'latest'), address.id);
}

export function latestSession(tree: Tree): string | undefined {
  return loadRecord(fileFor(tree, 'latest')) as string | undefined;
}

/** The session whose edits no other may take for the user's: they weaken tests, or were not judged. */
export function unsettledSession(tree: Tree): string | undefined {
  return loadRecord(fileFor(tree, 'unsettled')) as string | undefined;
}

export function markUnsettled(address: Address): void {
  saveRecord(fileFor(address, 'unsettled'), address.id);
}

export function markSettled(address: Address): void {
  if (unsettledSession(address) === address.id)
    rmSync(fileFor(address, 'unsettled'), { force: true });
}
