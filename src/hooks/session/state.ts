import { existsSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { CHECK_FILE_PATH } from '../../config/schema.js';
import { findRoot } from '../../git/repository.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import { waitForLock } from '../../lib/cache/lock.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { digestOf } from '../../lib/digest.js';
import type { Host } from '../../lib/host.js';
import type { Agent, Answer, HookEvent, Occasion } from '../agents/agent.js';
import type { Note } from './authorship.js';
import type { Start } from './base.js';

/** How things stood when the agent was last allowed to stop. */
export interface Standing {
  /** The line that the user was shown, unless the work was verified. */
  readonly warning?: string | undefined;
  /** Digest of the failures that the user was told of. */
  readonly failures?: string | undefined;
  /** Digest of what the checks depended on, apart from the tree. */
  readonly surroundings?: string | undefined;
  /** The work weakens tests, or has not been judged, so another session must take it over. */
  readonly isUnsettled?: boolean;
  /** The work holds edits from a turn that never reached its stop. */
  readonly isUnjudged?: boolean;
  /** The next stop is judged, even with no further edit. */
  readonly isDue?: boolean;
  /** The checks ran out of time, or could not be started. */
  readonly isUnfinished?: boolean;
  /** Agents that it started are still at work, so what changes next is not the user's. */
  readonly hasBackgroundAgents?: boolean;
}

/** Earlier releases stored this too, so a field that is added must be optional. */
export interface SessionState {
  start?: Start;
  /** The agent's work at the last prompt, or when it was last allowed to stop. */
  note?: Note;
  /** A turn has begun, and the agent has not been allowed to end it. */
  isWorking?: boolean;
  /** When the agent left off, if its turn was aborted or its work could not be captured. */
  leftOffAt?: number | undefined;
  /** Edits of the user's may have been counted with the agent's. */
  mayHoldUserEdits?: boolean;
  /** The work holds edits that another session left behind. */
  hasInherited?: boolean;
  /** Commits of this session ended up in its base, and so go unchecked. */
  hasGap?: boolean;
  standing?: Standing | undefined;
  /** The cost on the session's latest receipt. */
  recordedUsd?: number | undefined;
  pushBacks: number;
  /** Digests of all that the agent is told only once. */
  asked: string[];
  prompt?: string | undefined;
  attempt?: number | undefined;
  transcript?: string | undefined;
  /** Who spoke last, and what it claimed. */
  said?: { readonly agent: string; readonly claim: string | null };
  last?: {
    readonly at: number;
    readonly answer: Answer;
    readonly occasion?: Occasion;
    readonly time?: number | undefined;
    readonly installation?: string;
  };
}

/** Names one agent's session in one working tree. */
export interface Address {
  readonly id: string;
  readonly root: string;
  readonly host: Host;
}

export interface Session extends Address {
  readonly folder: string;
  readonly state: SessionState;
}

/** One call of a hook. */
export interface Call {
  readonly agent: Agent;
  readonly event: HookEvent;
  /** When the hook was started, as `Date.now()` gives it. */
  readonly calledAt: number;
  /** The shell words with which the agent can start Countercheck. */
  readonly program: string;
  /** Differs between two entries in an agent's settings that call the same hook. */
  readonly installation: string;
  readonly signal: AbortSignal;
}

/** The working tree that an event is about: the first with a check file, or else that of `cwd`. */
export function rootOf({ cwd, otherPlaces = [] }: HookEvent): string {
  for (const place of otherPlaces.slice(0, 100)) {
    for (let folder = path.resolve(cwd, place); folder !== '/'; folder = path.dirname(folder)) {
      if (existsSync(path.join(folder, CHECK_FILE_PATH))) return findRoot(realpathSync(folder));
    }
  }
  return findRoot(cwd);
}

/** Where something is kept between hooks. */
export function storedAt({ cacheDir }: Host, key: unknown): string {
  return path.join(cacheFolder(cacheDir, 'sessions'), digestOf(key).slice(0, 32));
}

/** The session as it was last saved. */
export function loadSession({ id, root, host }: Address): Session {
  const folder = storedAt(host, [root, id]);
  const stored = loadRecord(path.join(folder, 'state')) as SessionState | undefined;
  return { id, root, host, folder, state: stored ?? { pushBacks: 0, asked: [] } };
}

/** Waits for any other hook of the session, and saves the state afterwards. */
export async function withSession<T>(
  address: Address,
  signal: AbortSignal,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const release = await waitForLock(storedAt(address.host, [address.root, address.id]), signal);
  try {
    const session = loadSession(address);
    try {
      return await work(session);
    } finally {
      saveRecord(path.join(session.folder, 'state'), session.state);
    }
  } finally {
    release();
  }
}

// What the sessions in one working tree know of each other. Each fact has a file of its own, so
// that hooks which run side by side need no lock.
type Tree = Omit<Address, 'id'>;

const factFile = ({ host, root }: Tree, fact: string): string => storedAt(host, { root, fact });

export function recordCall(address: Address, agent: string, occasion: Occasion): void {
  saveRecord(factFile(address, `${agent} ${occasion}`), Date.now());
}

/** When an agent last called a hook in this tree, in milliseconds since 1970. */
export function lastCall(tree: Tree, agent: string, occasion: Occasion): number | undefined {
  return loadRecord(factFile(tree, `${agent} ${occasion}`)) as number | undefined;
}

export function recordLatest(address: Address): void {
  saveRecord(factFile(address, 'latest'), address.id);
}

export function latestSession(tree: Tree): string | undefined {
  return loadRecord(factFile(tree, 'latest')) as string | undefined;
}

/** The session whose edits no other may take for the user's: they weaken tests, or were not judged. */
export function unsettledSession(tree: Tree): string | undefined {
  return loadRecord(factFile(tree, 'unsettled')) as string | undefined;
}

export function markUnsettled(address: Address): void {
  saveRecord(factFile(address, 'unsettled'), address.id);
}

export function markSettled(address: Address): void {
  if (unsettledSession(address) === address.id)
    rmSync(factFile(address, 'unsettled'), { force: true });
}
