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
  /** Digest of the work when the agent was last allowed to stop. Null while it is being sent back. */
  settled: string | null;
  /** The line that the user was shown at that stop, unless the work was verified. */
  warning?: string | undefined;
  /** The cost on the session's latest receipt. */
  recordedUsd?: number | undefined;
  pushBacks: number;
  asked: string[];
  prompt?: string | undefined;
  attempt?: number | undefined;
  /** The agent's last message, for agents that send it to a different hook than the stop hook. */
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

/** The file that records the repository's refs at the session's start, for its other worktrees. */
function tipsFile({ cacheDir }: Host, event: HookEvent): string {
  return path.join(cacheFolder(cacheDir, 'sessions'), digestOf(event.session).slice(0, 32));
}

/** Records the working tree as the session's base, unless the session has one already. */
export async function startSession(session: Session, event: HookEvent): Promise<void> {
  const { root, host, folder, state } = session;
  if (state.start) return;
  // In a resumed session, uncommitted edits may be the agent's, so they do not join the base.
  state.start = await pinStart(root, host, { folder, hasUserEdits: !event.isResumed });
  saveRecord(tipsFile(host, event), [state.start.head, ...state.start.tips]);
}

/**
 * The session's recorded start, or else the best reconstruction of it. `hasGap` means that commits
 * made during the session ended up in the base, and so go unchecked.
 */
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
