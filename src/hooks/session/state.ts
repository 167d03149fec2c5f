import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { CHECK_FILE_PATH } from '../../config/schema.js';
import type { Host } from '../../lib/host.js';
import { digestOf } from '../../lib/digest.js';
import { pinStart } from './turn.js';
import { committedAt, markAsOf, markHistory } from './history.js';
import { findRoot, openRepository } from '../../git/repository.js';
import { cacheFolder } from '../../cache/cache.js';
import { waitForLock } from '../../cache/lock.js';
import { loadRecord, saveRecord } from '../../cache/records.js';
import type { Start } from './base.js';
import type { Answer, HookEvent } from '../agents/agent.js';

export interface SessionState {
  start?: Start;
  /** The work as it stood when the agent last stopped. Null while it is being sent back. */
  settled: string | null;
  /** What the user was told then, if it was bad news. */
  warning?: string | undefined;
  /** The cost on the session's latest receipt. */
  recordedUsd?: number | undefined;
  pushBacks: number;
  asked: string[];
  prompt?: string | undefined;
  attempt?: number | undefined;
  /** From an agent that sends its last message to another hook. */
  claim?: string | undefined;
  last?: { readonly at: number; readonly answer: Answer };
}

/** One agent's session in one working tree. */
export interface Session {
  readonly root: string;
  readonly folder: string;
  readonly host: Host;
  readonly state: SessionState;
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

/** Waits for any other hook of the session, and saves the state afterwards. */
export async function withSession<T>(
  event: HookEvent,
  { host, signal }: { host: Host; signal: AbortSignal },
  work: (session: Session) => Promise<T> | T,
): Promise<T> {
  const root = rootOf(event);
  const folder = path.join(
    cacheFolder(host.cacheDir, 'sessions'),
    digestOf([root, event.session]).slice(0, 32),
  );
  const file = path.join(folder, 'state');
  const release = await waitForLock(folder, signal);
  try {
    const stored = loadRecord(file) as SessionState | undefined;
    const state = stored ?? { settled: '', pushBacks: 0, asked: [] };
    try {
      return await work({ root, folder, host, state });
    } finally {
      saveRecord(file, state);
    }
  } finally {
    release();
  }
}

/** Tells the session's other working trees what the repository held at its start. */
function tipsFile({ cacheDir }: Host, event: HookEvent): string {
  return path.join(cacheFolder(cacheDir, 'sessions'), digestOf(event.session).slice(0, 32));
}

/** Pins the working tree as the base, once. */
export async function startSession(session: Session, event: HookEvent): Promise<void> {
  const { root, host, folder, state } = session;
  if (state.start) return;
  // What is uncommitted in a session that is under way may be the agent's.
  state.start = await pinStart(root, host, { folder, hasUserEdits: !event.isResumed });
  saveRecord(tipsFile(host, event), [state.start.head, ...state.start.tips]);
}

/** The session's start, or the nearest that can still be found. `hasGap`: it hides commits. */
export async function findStart(
  { root, host, state }: Session,
  event: HookEvent,
): Promise<{ start: Start; hasGap: boolean }> {
  if (state.start) return { start: state.start, hasGap: false };
  const repository = await openRepository(root, host.env);
  const tips = loadRecord(tipsFile(host, event)) as string[] | undefined;
  state.start = {
    ...(await (tips ? markAsOf(repository, tips) : markHistory(repository))),
    edits: [],
  };
  const transcript = event.transcript && statSync(event.transcript, { throwIfNoEntry: false });
  const beganAt = (transcript && transcript.birthtimeMs) || Infinity;
  return { start: state.start, hasGap: !tips && (await committedAt(repository)) > beganAt };
}
