// Between turns the user may edit, commit or start another session. Before each turn the base is
// moved, so that it holds all that is in the working tree except what agents did.
import { statSync } from 'node:fs';
import { withWorkspace } from '../../execute/workspace.js';
import { openRepository } from '../../git/repository.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { errorCode } from '../../lib/errors.js';
import type { Snapshot } from '../../model/snapshot.js';
import { redo, type TreeEdit } from '../../model/tree.js';
import { captureChange } from '../../verify/change/change.js';
import { takeSnapshot } from '../../verify/change/snapshot.js';
import type { Workspace } from '../../workspace/copy.js';
import type { Source } from '../../workspace/source.js';
import type { Timeline } from '../logs/format.js';
import { readIfPossible } from '../logs/read.js';
import {
  type Authorship,
  type Note,
  findAuthorship,
  takeNote,
  type WasWaiting,
} from './authorship.js';
import { captureSince, recordStart, type Start } from './base.js';
import { committedAt, isPublished, markAsOf, markHistory } from './history.js';
import {
  type Call,
  loadSession,
  apply,
  record,
  type Session,
  storedAt,
  unsettledSession,
} from './state.js';
import type { SessionState } from './transition.js';

type Work = Authorship & { readonly snapshot: Snapshot };

/** A mistake in the base's check file must not keep the user's correction out of the base. */
async function snapshotOf(source: Source): Promise<{ snapshot: Snapshot }> {
  try {
    return await captureChange(source, 'HEAD');
  } catch (error) {
    if (errorCode(error) !== 'invalid_check_file') throw error;
    return { snapshot: await takeSnapshot(source, []) };
  }
}

async function findWork(
  workspace: Workspace,
  { start, folder }: { start: Start; folder: string },
  since: Parameters<typeof findAuthorship>[2],
): Promise<Work> {
  const [{ snapshot }] = await captureSince(workspace, { start, folder }, snapshotOf);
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
  const id = unsettledSession(session);
  const other = id === undefined || id === session.id ? undefined : loadSession({ ...session, id });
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
  const { root, host, folder } = session;
  return withWorkspace({ repo: root, base: 'HEAD' }, host, async (workspace) => {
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
    const undoing = isUnknown
      ? snapshot.changes.map(({ path, before }) => ({ path, version: before }))
      : [...(inherited?.undoing ?? []), ...(own?.undoing ?? [])];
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
export function moveBaseAfterTurn(
  session: Session,
  start: Start,
  timeline: Timeline,
): Promise<void> {
  const { root, host, folder, state } = session;
  return withWorkspace({ repo: root, base: 'HEAD' }, host, async (workspace) => {
    const since = { note: state.note, wasWaiting: (time: number) => timeline.waitedAt(time) };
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
  const start = { ...mark, edits: [] };
  record(session, { start, hasGap: !tips && (await committedAt(repository)) > beganAt });
  return start;
}
