// Where a session is stored between two hooks, and what the sessions of one working tree share.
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
import {
  type Facts,
  isUnsettled,
  NEW_SESSION,
  type SessionEvent,
  type SessionState,
  transition,
  UNKNOWN_SESSION,
} from './transition.js';

/** After these events, the working tree's record of its unsettled session is brought up to date. */
const SHARED_EVENTS: readonly SessionEvent['kind'][] = [
  'inherited',
  'prompted',
  'unchanged',
  'unfinished',
  'judged',
];

/** Names one agent's session in one working tree. */
export interface Address {
  readonly id: string;
  readonly root: string;
  readonly host: Host;
}

export interface Session extends Address {
  readonly folder: string;
  /** Only `apply` replaces it. */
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
  const stored = loadRecord(path.join(folder, 'state')) as Partial<SessionState> | undefined;
  return {
    id,
    root,
    host,
    folder,
    state: stored ? { ...UNKNOWN_SESSION, ...stored } : NEW_SESSION,
  };
}

/** Takes the session to its next state, and returns what the hook then says. */
export function apply(session: Session, event: SessionEvent): Answer {
  const [state, answer] = transition(session.state, event);
  session.state = state;
  if (!SHARED_EVENTS.includes(event.kind)) return answer;
  const file = factFile(session, 'unsettled');
  if (isUnsettled(state)) saveRecord(file, session.id);
  else if (unsettledSession(session) === session.id) rmSync(file, { force: true });
  return answer;
}

export function record(session: Session, facts: Partial<Facts>): void {
  apply(session, { kind: 'recorded', facts });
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

type Tree = Omit<Address, 'id'>;

/** Each fact that sessions share has its own file, so that hooks which run side by side need no lock. */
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
