import { isProse } from '../files/paths.js';
import { shellWord } from '../lib/shell.js';
import type { Receipt } from '../model/receipt.js';
import { maskProse } from '../verify/conclude/mask.js';
import type { Answer } from './agents/agent.js';
import { decideStop, type Ruling } from './decide-stop.js';
import { digestFailures, weakensTests } from './harm.js';
import { readIfPossible, type SessionLog } from './logs/read.js';
import { renderNotice, UNCHECKED_COMMITS } from './notice.js';
import { renderPushBack } from './push-back-text.js';
import { costSoFar, receiptForTurn } from './receipt-for-turn.js';
import { changedSince, type Note } from './session/authorship.js';
import { awaitMessage } from './session/late-message.js';
import { findStart, moveBaseAfterTurn } from './session/move-base.js';
import {
  type Call,
  markSettled,
  markUnsettled,
  type Session,
  type Standing,
} from './session/state.js';
import { type Statement, type Turn, withTurn } from './session/turn.js';
import { vouchesForCode } from './vouches.js';

const MOST_TOPICS_KEPT = 200;
const UNFINISHED: Standing = {
  warning: 'Countercheck: UNVERIFIED (the checks did not finish).',
  isUnfinished: true,
  isUnsettled: true,
};

async function readStatement(
  session: Session,
  call: Call,
  log: SessionLog | null,
): Promise<Statement> {
  const { agent, event } = call;
  const { claim, model } = log?.summary ?? {};
  const sentApart = event.response === undefined ? undefined : await awaitMessage(session, call);
  return {
    claim: event.claim ?? sentApart ?? claim ?? event.roughClaim ?? null,
    agent: { name: agent.name, model: event.model ?? model ?? null },
    cost: costSoFar(session, log),
  };
}

function endTurn(session: Session, note: Note, standing: Standing): void {
  Object.assign(session.state, { note, standing, isWorking: false, pushBacks: 0 });
  if (standing.isUnsettled || standing.hasBackgroundAgents) markUnsettled(session);
  else markSettled(session);
}

function standingAfter(receipt: Receipt, ruling: Ruling & { kind: 'stop' }): Standing {
  if (ruling.because === 'verified') return {};
  return {
    warning: renderNotice(receipt, ruling),
    failures: ruling.because === 'waiting' ? undefined : digestFailures(receipt),
    isUnsettled: weakensTests(receipt),
    isDue: ruling.because === 'waiting',
  };
}

/** A turn with no edit is judged only for what it says, or for what its background task has done. */
function needsJudging(turn: Turn, { state }: Session, { claim }: Statement): boolean {
  const { note, pushBacks, standing = {} } = state;
  if (pushBacks > 0 || changedSince(note, turn.changes).length > 0) return true;
  // Checks that ran out of time would keep the user waiting again.
  if (standing.isUnfinished) return false;
  const areSurroundingsNew = (standing.surroundings ?? turn.surroundings) !== turn.surroundings;
  const isDue = areSurroundingsNew || standing.isDue === true;
  return (isDue && turn.changes.length > 0) || vouchesForCode(claim, standing.isUnjudged ?? false);
}

async function judgeTurn(
  turn: Turn,
  session: Session,
  call: Call,
  said: Statement,
): Promise<Answer> {
  const { state } = session;
  const { hasBackgroundTasks = false, hasBackgroundAgents = false } = call.event;
  const note = await turn.note();
  if (!needsJudging(turn, session, said)) {
    const { warning } = state.standing ?? {};
    endTurn(session, note, { ...state.standing, hasBackgroundAgents });
    return warning ? { notice: `${warning} (The agent has changed nothing since.)` } : {};
  }
  const result = await receiptForTurn(turn, session, said, call.signal).catch((error: unknown) => {
    endTurn(session, note, UNFINISHED);
    throw error;
  });
  const { receipt } = result;
  if (receipt.cost && receipt.cost.usd === said.cost?.usd) state.recordedUsd = receipt.cost.usd;

  const edited = changedSince(state.note, turn.changes);
  const tests = new Set(receipt.protected_changes.map(({ path }) => path));
  const hasEditedSource =
    state.standing?.isUnjudged === true ||
    edited.some((path) => !isProse(path) && !tests.has(path));
  const { pushBacks, asked, mayHoldUserEdits = false, hasInherited = false } = state;
  const ruling = decideStop(receipt, {
    pushBacks,
    asked,
    mayHoldUserEdits,
    hasEditedSource,
    hasBackgroundTasks,
    knownFailures: state.standing?.failures,
    vouches: vouchesForCode(said.claim, hasEditedSource),
  });
  const notice = renderNotice(receipt, ruling);
  if (ruling.kind === 'stop') {
    const { surroundings } = turn;
    const setsNextTask = ruling.because === 'broke_nothing' && !hasEditedSource;
    const handedOver = setsNextTask ? edited.filter((path) => tests.has(path)) : [];
    const standing = { ...standingAfter(receipt, ruling), surroundings, hasBackgroundAgents };
    endTurn(session, { ...note, handedOver }, standing);
    if (ruling.because === 'verified')
      Object.assign(state, { hasInherited: false, mayHoldUserEdits: false });
    return { notice, isVerified: ruling.because === 'verified' };
  }
  Object.assign(state, { isWorking: true, pushBacks: pushBacks + 1 });
  if (ruling.kind !== 'fix') state.asked = [...asked, ...ruling.topics].slice(-MOST_TOPICS_KEPT);
  markUnsettled(session);
  const verdictCommand = `${call.program} hook verdict --repo ${shellWord(session.root)} --session ${shellWord(session.id)}`;
  const setting = {
    hasEdited: edited.length > 0,
    hasEditedSource,
    mayHoldUserEdits,
    hasInherited,
    verdictCommand,
  };
  return { notice, pushBack: renderPushBack(result, ruling, setting) };
}

/** Decides whether an agent that wants to stop may do so. */
export async function answerStop(session: Session, call: Call): Promise<Answer> {
  const { state } = session;
  const { prompt, attempt, transcript } = call.event;
  state.leftOffAt = call.calledAt;
  if (call.event.isAborted) return {};
  const hasNewPrompt = prompt !== state.prompt || (attempt ?? 0) < (state.attempt ?? 0);
  const isPromptUnseen = hasNewPrompt || !state.isWorking;
  Object.assign(state, { prompt, attempt }, hasNewPrompt && { pushBacks: 0 });
  const isStartUnseen = !state.start;
  const start = await findStart(session, transcript);
  const log = await readIfPossible(transcript, call.signal);
  if (isPromptUnseen) {
    state.mayHoldUserEdits ||= state.said !== undefined || !state.note;
    if (log) await moveBaseAfterTurn(session, start, log.timeline);
  }
  const statement = await readStatement(session, call, log);
  state.said = { agent: call.agent.name, claim: null };
  const answer = await withTurn(session, state.start ?? start, (turn) => {
    const claim = statement.claim && maskProse(statement.claim, turn.secrets);
    state.said = { agent: call.agent.name, claim };
    return judgeTurn(turn, session, call, statement);
  });
  state.leftOffAt = undefined;
  if (!isStartUnseen || !state.hasGap) return answer;
  const notice = `${answer.notice ?? 'Countercheck: UNVERIFIED.'} ${UNCHECKED_COMMITS}`;
  return { ...answer, notice, isVerified: false };
}
