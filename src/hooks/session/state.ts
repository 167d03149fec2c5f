// Where a session is stored between two hooks, and what the sessions of one working tree share.
import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { CHECK_FILE_PATH } from '../../config/schema.js';
import { withWorkspace } from '../../execute/workspace.js';
import { findRoot } from '../../git/repository.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import { waitForLock } from '../../lib/cache/lock.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { digestOf } from '../../lib/digest.js';
import type { Host } from '../../lib/host.js';
import type { Workspace } from '../../workspace/copy.js';
import type { Agent, Answer, HookEvent, Occasion } from '../agents/agent.js';
import {
  type Facts,
  isUnsettled,
  NEW_SESSION,
  type SessionEvent,
  type SessionState,
  transition,
} from './transition.js';

/** After these events, the working tree's record of its unsettled session is brought up to date. */
const SHARED_EVENTS: readonly SessionEvent['kind'][] = [
  'inherited',
  'prompted',
  'unchanged',
  'unfinished',
  'judged',
];

export interface WorkingTree {
  readonly root: string;
  readonly host: Host;
}

/** Names one agent's session in one working tree. */
export interface Address extends WorkingTree {
  readonly id: string;
}

export interface Session extends Address {
  readonly folder: string;
  /** Only `apply` and `record` replace it. */
  state: SessionState;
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
  const stored = loadRecord(path.join(folder, 'session')) as SessionState | undefined;
  return { id, root, host, folder, state: stored ?? NEW_SESSION };
}

export function atHead<T>(tree: WorkingTree, use: (head: Workspace) => Promise<T>): Promise<T> {
  return withWorkspace({ repo: tree.root, base: 'HEAD' }, tree.host, use);
}

/** Takes the session to its next state, and returns what the hook then says. */
export function apply(session: Session, event: SessionEvent): Answer {
  const [state, answer] = transition(session.state, event);
  session.state = state;
  if (!SHARED_EVENTS.includes(event.kind)) return answer;
  if (isUnsettled(state)) saveShared(session, 'unsettled', session.id);
  else if (loadShared(session, 'unsettled') === session.id) saveShared(session, 'unsettled', null);
  return answer;
}

export function record(session: Session, facts: Partial<Facts>): void {
  session.state = { ...session.state, ...facts };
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
    return await work(session).finally(() => {
      saveRecord(path.join(session.folder, 'session'), session.state);
    });
  } finally {
    release();
  }
}

/** What the sessions of one working tree share. Each fact has its own file, and so needs no lock. */
interface Shared {
  readonly latest: string;
  /** The session whose edits no other may take for the user's: they weaken tests, or are unjudged. */
  readonly unsettled: string | null;
  /** When an agent last called a hook, in milliseconds since 1970. */
  readonly [call: `${string} ${Occasion}`]: number;
}

export function saveShared<K extends keyof Shared>(
  tree: WorkingTree,
  fact: K,
  value: Shared[K],
): void {
  saveRecord(storedAt(tree.host, { root: tree.root, fact }), value);
}

export function loadShared<K extends keyof Shared>(
  tree: WorkingTree,
  fact: K,
): Shared[K] | undefined {
  return loadRecord(storedAt(tree.host, { root: tree.root, fact })) as Shared[K] | undefined;
}
