import path from 'node:path';
import { decideStop } from './decide-stop.js';
import type { Receipt } from '../model/receipt.js';
import { type Turn, withTurn } from './session/turn.js';
import { renderNotice, renderPushBack } from './push-back-text.js';
import { cacheFolder } from '../cache/cache.js';
import { readReceipt } from '../receipt/store.js';
import { loadRecord, saveRecord } from '../cache/records.js';
import type { Agent, Answer, HookEvent } from './agents/agent.js';
import { readAgentLog } from './logs/read.js';
import { findStart, type Session } from './session/state.js';

const UNCHECKED_COMMITS =
  "The session's start is not on record, so its commits were not checked: run `countercheck verify --base REV`.";
const MOST_QUESTIONS_KEPT = 50;

export interface Stop {
  readonly agent: Agent;
  readonly event: HookEvent;
  /** When the hook was started, as `Date.now()` gives it. */
  readonly calledAt: number;
  readonly signal: AbortSignal;
}

function findVerified(record: string): Receipt | undefined {
  try {
    const { receipt } = readReceipt(String(loadRecord(record)));
    return receipt.verdict === 'verified' ? receipt : undefined;
  } catch {
    return undefined;
  }
}

async function receiptFor(turn: Turn, { host, state }: Session, stop: Stop): Promise<Receipt> {
  const { agent, event, signal } = stop;
  const record = turn.inputs && path.join(cacheFolder(host.cacheDir, 'verified'), turn.inputs);
  const earlier = record && findVerified(record);
  if (earlier) return earlier;
  // An unreadable log must not stop the run. The receipt then lacks what the log would have said.
  const log = event.transcript
    ? await readAgentLog(event.transcript, { signal }).catch(() => null)
    : null;
  const { receipt, receiptPath } = await turn.verify({
    claim: event.claim ?? state.claim ?? log?.claim ?? null,
    agent: { name: agent.name, model: event.model ?? log?.model ?? null },
    cost: log?.cost
      ? {
          ...log.cost,
          ...(state.recordedUsd && { earlier_usd: Math.min(state.recordedUsd, log.cost.usd) }),
        }
      : null,
    signal,
  });
  state.recordedUsd = receipt.cost?.usd ?? state.recordedUsd;
  if (record && receipt.verdict === 'verified') saveRecord(record, receiptPath);
  return receipt;
}

async function judgeTurn(turn: Turn, session: Session, stop: Stop): Promise<Answer> {
  const { state } = session;
  if (state.settled === turn.work) {
    return state.warning ? { notice: `${state.warning} (Nothing has changed since.)` } : {};
  }
  if (turn.isEmpty && state.settled !== null) return {};
  const pushBacks = state.pushBacks;
  // The work is recorded as judged before the checks start. If they time out, later turns with the
  // same work repeat this warning instead of waiting again.
  Object.assign(state, {
    settled: turn.work,
    pushBacks: 0,
    warning: 'Countercheck: UNVERIFIED (the checks did not finish).',
  });

  const receipt = await receiptFor(turn, session, stop);
  const hasBackgroundTasks = stop.event.hasBackgroundTasks ?? false;
  const ruling = decideStop(receipt, { pushBacks, asked: state.asked, hasBackgroundTasks });
  const notice = renderNotice(receipt, ruling);
  if (ruling.kind === 'stop') {
    const isVerified = ruling.because === 'verified';
    state.warning = isVerified ? undefined : notice;
    if (ruling.because === 'waiting') state.settled = null;
    return { notice, isVerified };
  }
  Object.assign(state, { settled: null, pushBacks: pushBacks + 1 });
  if (ruling.kind === 'explain')
    state.asked = [...state.asked, ruling.question].slice(-MOST_QUESTIONS_KEPT);
  return { notice, pushBack: renderPushBack(receipt, ruling.kind) };
}

/** Decides whether an agent that wants to stop may do so. */
export async function answerStop(session: Session, stop: Stop): Promise<Answer> {
  const { root, host, folder, state } = session;
  const { prompt, attempt } = stop.event;
  // A hook that is installed twice is started twice for one stop. The second repeats the first's
  // answer.
  if (state.last && state.last.at > stop.calledAt) return state.last.answer;
  const isNewTurn = prompt !== state.prompt || (attempt ?? 0) < (state.attempt ?? 0);
  Object.assign(state, { prompt, attempt }, isNewTurn && { pushBacks: 0 });
  const { start, hasGap } = await findStart(session, stop.event);
  const judged = await withTurn(root, host, { start, folder }, (turn) =>
    judgeTurn(turn, session, stop),
  );
  const notice = `${judged.notice ?? 'Countercheck: UNVERIFIED.'} ${UNCHECKED_COMMITS}`;
  const answer = hasGap ? { ...judged, notice, isVerified: false } : judged;
  Object.assign(state, { claim: undefined, last: { at: Date.now(), answer } });
  return answer;
}
