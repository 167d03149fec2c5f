// Between turns the user may edit, commit or start another session. Before each turn the base is
// moved, so that it holds all that is in the working tree except what agents did.
import { statSync } from 'node:fs';
import { openRepository } from '../../git/repository.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { errorCode } from '../../lib/errors.js';
import type { Snapshot } from '../../model/snapshot.js';
import { redo, type TreeEdit, undo } from '../../model/tree.js';
import { captureChange } from '../../verify/change/change.js';
import { takeSnapshot } from '../../verify/change/snapshot.js';
import type { Workspace } from '../../workspace/copy.js';
import type { Source } from '../../workspace/source.js';
import type { Timeline } from '../logs/format.js';
import { readIfPossible } from '../logs/read.js';
import {
  type Authorship,
  findAuthorship,
  type Note,
  takeNote,
  type WasWaiting,
} from './authorship.js';
import { captureSince, type Pinned, recordStart, type Start } from './base.js';
import { committedAt, isPublished, markAsOf, markHistory } from './history.js';
import {
  apply,
  atHead,
  type Call,
  loadSession,
  loadShared,
  record,
  type Session,
  storedAt,
} from './state.js';
import type { SessionState } from './transition.js';

type Work = Authorship & { readonly snapshot: Snapshot };

/** A mistake in the base's check file must not keep the user's correction out of the base. */
async function snapshotOf(source: Source): Promise<{ snapshot: Snapshot }> {
  try {
    return await captureChange(source, { base: 'HEAD' });
  } catch (error) {
    if (errorCode(error) !== 'invalid_check_file') throw error;
    return { snapshot: await takeSnapshot(source, []) };
  }
}

async function findWork(
  workspace: Workspace,
  pinned: Pinned,
  since: Parameters<typeof findAuthorship>[2],
): Promise<Work> {
  const [{ snapshot }] = await captureSince(workspace, pinned, snapshotOf);
  return { snapshot, ...(await findAuthorship(workspace, snapshot, since)) };
}

/** Makes the base the working tree with these edits applied, and notes what is left as the agent's. */
async function pinBase(
  workspace: Workspace,
  { folder }: Session,
  snapshot: Snapshot,
  undoing: readonly TreeEdit[],
): Promise<{ start: Start; note: Note }> {
  const { store } = workspace;
  const base = await store.edit(snapshot.tree, undoing);
  const start = await recordStart(workspace, snapshot, base, folder);
  const recorded = await store.edit(snapshot.headTree, start.edits.map(redo));
  const note = await takeNote(workspace, await store.diff(recorded, snapshot.tree), folder);
  return { start, note };
}

/** When a session that is between turns now has been waiting. Null if that is not known. */
async function waitsOf({ state }: Session, signal: AbortSignal): Promise<WasWaiting | null> {
  if (state.hasBackgroundAgents) return () => false;
  const { leftOffAt } = state;
  if (leftOffAt) return (time) => time > leftOffAt;
  if (state.note && state.phase.kind === 'waiting') return () => true;
  // No hook is called when a turn is interrupted, so only the log says when the agent left off.
  const timeline = (await readIfPossible(state.transcript, signal))?.timeline;
  return timeline ? (time) => timeline.waitedAt(time) || timeline.hadEndedAt(time) : null;
}

/** What another session left unsettled. It is taken over, so that starting afresh hides nothing. */
async function findInherited(
  workspace: Workspace,
  session: Session,
  signal: AbortSignal,
): Promise<(Work & { from: SessionState }) | undefined> {
  const id = loadShared(session, 'unsettled');
  const other = !id || id === session.id ? undefined : loadSession({ ...session, id });
  const { start, note } = other?.state ?? {};
  if (!other || !start) return undefined;
  const wasWaiting = (await waitsOf(other, signal)) ?? (() => true);
  // Once work is pushed it is for the Action to judge. Otherwise it would be inherited for ever.
  const acceptsHead = await isPublished(workspace.repository);
  const since = { note, wasWaiting, acceptsHead };
  // The commits that an old session began from may be gone.
  const work = await findWork(workspace, { ...other, start }, since).catch(() => undefined);
  return work?.undoing.length ? { ...work, from: other.state } : undefined;
}

/** The file that records the repository's refs at the session's start, for its other worktrees. */
const tipsFile = ({ host, id }: Session): string => storedAt(host, id);

/** Moves the base before the agent begins: at the start of a session, and at each prompt. */
export function moveBaseBeforeTurn(session: Session, { event, signal }: Call): Promise<void> {
  const { folder } = session;
  return atHead(session, async (workspace) => {
    const { start, note } = session.state;
    const wasWaiting = (await waitsOf(session, signal)) ?? (() => false);
    const own = start && (await findWork(workspace, { start, folder }, { note, wasWaiting }));
    if (own?.movesBase) apply(session, { kind: 'base_moved', isWorkLeft: own.undoing.length > 0 });
    if (own?.newWork.length) apply(session, { kind: 'interrupted' });
    const inherited = await findInherited(workspace, session, signal);
    if (own && !own.movesBase && !inherited) {
      record(session, { note: await takeNote(workspace, own.snapshot.changes, folder) });
      return;
    }
    const { snapshot } = own ?? inherited ?? (await snapshotOf(workspace));
    // In a resumed session that is not on record, uncommitted edits may be the agent's.
    const isUnknown = !own && !inherited && event.isResumed === true;
    const known = [...(inherited?.undoing ?? []), ...(own?.undoing ?? [])];
    const undoing = isUnknown ? snapshot.changes.map(undo) : known;
    const pinned = await pinBase(workspace, session, snapshot, undoing);
    record(session, pinned);
    if (inherited) {
      const { from, newWork } = inherited;
      apply(session, { kind: 'inherited', from, hasNewWork: newWork.length > 0 });
    }
    if (!start) saveRecord(tipsFile(session), [pinned.start.head, ...pinned.start.tips]);
  });
}

/**
 * Moves the base at a stop whose prompt no hook saw. The log says when the agent waited, and the
 * files say when they changed.
 */
export function moveBaseAfterTurn(session: Session, start: Start, log: Timeline): Promise<void> {
  const { folder, state } = session;
  return atHead(session, async (workspace) => {
    const since = { note: state.note, wasWaiting: (time: number) => log.waitedAt(time) };
    const work = await findWork(workspace, { start, folder }, since);
    if (!work.movesBase) return;
    apply(session, { kind: 'base_moved', isWorkLeft: work.undoing.length > 0 });
    const pinned = await pinBase(workspace, session, work.snapshot, work.undoing);
    // The note must show the work as it was at the prompt, or this turn would seem to have done nothing.
    const isOld = ({ path }: { path: string }): boolean => !work.newWork.includes(path);
    const changes = [
      ...pinned.note.changes.filter(isOld),
      ...(since.note?.changes.filter((change) => !isOld(change)) ?? []),
    ];
    record(session, { start: pinned.start, note: { ...pinned.note, changes } });
  });
}

/** The session's recorded start, or else the best reconstruction of it. */
export async function findStart(session: Session, transcript: string | undefined): Promise<Start> {
  const { root, host, state } = session;
  if (state.start) return state.start;
  const repository = await openRepository(root, host.env);
  const tips = loadRecord(tipsFile(session)) as string[] | undefined;
  const mark = await (tips ? markAsOf(repository, tips) : markHistory(repository));
  const log = transcript && statSync(transcript, { throwIfNoEntry: false });
  const beganAt = (log && log.birthtimeMs) || Infinity;
  const start = { ...mark, edits: [], reversed: [] };
  record(session, { start, hasGap: !tips && (await committedAt(repository)) > beganAt });
  return start;
}
