// Between turns the user may edit, commit or start another session. Before each turn the base is
// moved, so that it holds all that is in the working tree except what agents did.
import { statSync } from 'node:fs';
import { withWorkspace } from '../../execute/workspace.js';
import { openRepository } from '../../git/repository.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { errorCode } from '../../lib/errors.js';
import type { Snapshot } from '../../model/snapshot.js';
import { redo, type TreeEdit } from '../../model/tree.js';
import { captureChange } from '../../verify/change/capture.js';
import { takeSnapshot } from '../../verify/change/snapshot.js';
import type { Workspace } from '../../workspace/copy.js';
import type { Source } from '../../workspace/source.js';
import type { Timeline } from '../logs/format.js';
import { readIfPossible } from '../logs/read.js';
import { type Authorship, findAuthorship, takeNote, type WasWaiting } from './authorship.js';
import { captureSince, recordStart, type Start } from './base.js';
import { committedAt, isPublished, markAsOf, markHistory } from './history.js';
import {
  type Call,
  loadSession,
  markUnsettled,
  type Session,
  type Standing,
  storedAt,
  unsettledSession,
} from './state.js';

const UNJUDGED: Standing = {
  warning: 'Countercheck: UNVERIFIED. The edits of an interrupted turn have not been checked.',
  isUnjudged: true,
  isUnsettled: true,
};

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
  { folder, state }: Session,
  snapshot: Snapshot,
  undoing: readonly TreeEdit[],
): Promise<void> {
  const { store } = workspace;
  const base = await store.edit(snapshot.tree, undoing);
  const start = await recordStart(workspace, snapshot, base, folder);
  const recorded = await store.edit(snapshot.headTree, start.edits.map(redo));
  const note = await takeNote(workspace, await store.diff(recorded, snapshot.tree), folder);
  Object.assign(state, { start, note });
}

/** When a session that is between turns now has been waiting. Null if that is not known. */
async function waitsOf({ state }: Session, signal: AbortSignal): Promise<WasWaiting | null> {
  if (state.standing?.hasBackgroundAgents) return () => false;
  const { leftOffAt } = state;
  if (leftOffAt) return (time) => time > leftOffAt;
  if (state.note && !state.isWorking) return () => true;
  // No hook is called when a turn is interrupted, so only the log says when the agent left off.
  const timeline = (await readIfPossible(state.transcript, signal))?.timeline;
  return timeline ? (time) => timeline.waitedAt(time) || timeline.hadEndedAt(time) : null;
}

/** Takes over what another session left unsettled, so that starting afresh hides nothing. */
async function inherit(
  workspace: Workspace,
  session: Session,
  signal: AbortSignal,
): Promise<Work | undefined> {
  const id = unsettledSession(session);
  const other = id === undefined || id === session.id ? undefined : loadSession({ ...session, id });
  const { start, note, standing, asked = [], isWorking } = other?.state ?? {};
  if (!other || !start) return undefined;
  const wasWaiting = (await waitsOf(other, signal)) ?? (() => true);
  // Once work is pushed it is for the Action to judge. Otherwise it would be inherited for ever.
  const acceptsHead = await isPublished(workspace.repository);
  const since = { note, wasWaiting, acceptsHead };
  // The commits that an old session began from may be gone.
  const work = await findWork(workspace, { ...other, start }, since).catch(() => undefined);
  if (!work?.undoing.length) return undefined;
  const { state } = session;
  state.asked = [...new Set([...state.asked, ...asked])];
  state.standing =
    work.newWork.length > 0
      ? UNJUDGED
      : { ...standing, isUnsettled: true, hasBackgroundAgents: false };
  state.hasInherited = true;
  state.mayHoldUserEdits ||= isWorking === true;
  return work;
}

/** The file that records the repository's refs at the session's start, for its other worktrees. */
const tipsFile = ({ host, id }: Session): string => storedAt(host, id);

/** Moves the base before the agent begins: at the start of a session, and at each prompt. */
export function moveBaseBeforeTurn(session: Session, { event, signal }: Call): Promise<void> {
  const { root, host, folder, state } = session;
  return withWorkspace({ repo: root, base: 'HEAD' }, host, async (workspace) => {
    const { start, note } = state;
    const wasWaiting = (await waitsOf(session, signal)) ?? (() => false);
    const own = start && (await findWork(workspace, { start, folder }, { note, wasWaiting }));
    if (own?.movesBase) forgetOutdatedWarning(session, own);
    if (own?.newWork.length) {
      // After an interruption the user leads, so half-done work waits for the next edit or claim.
      state.standing = { ...UNJUDGED, isDue: state.standing?.hasBackgroundAgents ?? false };
      state.mayHoldUserEdits = true;
    }
    const inherited = await inherit(workspace, session, signal);
    if (own && !own.movesBase && !inherited) {
      state.note = await takeNote(workspace, own.snapshot.changes, folder);
      return;
    }
    const { snapshot } = own ?? inherited ?? (await snapshotOf(workspace));
    // In a resumed session that is not on record, uncommitted edits may be the agent's.
    const isUnknown = !own && !inherited && event.isResumed === true;
    const undoing = isUnknown
      ? snapshot.changes.map(({ path, before }) => ({ path, version: before }))
      : [...(inherited?.undoing ?? []), ...(own?.undoing ?? [])];
    await pinBase(workspace, session, snapshot, undoing);
    if (inherited) markUnsettled(session);
    if (!start && state.start)
      saveRecord(tipsFile(session), [state.start.head, ...state.start.tips]);
  });
}

/** The user may have mended what the last verdict was about. Weakened tests are still news. */
function forgetOutdatedWarning({ state }: Session, { undoing }: Work): void {
  if (undoing.length === 0) state.standing = undefined;
  else if (!state.standing?.isUnsettled) state.standing = { ...state.standing, warning: undefined };
}

/**
 * Moves the base at a stop whose prompt no hook saw, as with Hermes or with settings that have no
 * prompt hook. The log says when the agent waited, and the files say when they changed.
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
    forgetOutdatedWarning(session, work);
    await pinBase(workspace, session, work.snapshot, work.undoing);
    // The note must show the work as it was at the prompt, or this turn would seem to have done nothing.
    const isOld = ({ path }: { path: string }): boolean => !work.newWork.includes(path);
    const changes = [
      ...(state.note?.changes.filter(isOld) ?? []),
      ...(since.note?.changes.filter((change) => !isOld(change)) ?? []),
    ];
    if (state.note) state.note = { ...state.note, changes };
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
  state.hasGap = !tips && (await committedAt(repository)) > beganAt;
  return (state.start = { ...mark, edits: [] });
}
