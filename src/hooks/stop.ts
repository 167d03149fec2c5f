import { shellWord } from '../lib/shell.js';
import { maskProse } from '../verify/conclude/mask.js';
import type { Answer } from './agents/agent.js';
import { readIfPossible, type SessionLog } from './logs/read.js';
import { UNCHECKED_COMMITS } from './notice.js';
import { costSoFar, receiptForTurn } from './receipt-for-turn.js';
import { awaitMessage } from './session/late-message.js';
import { findStart, moveBaseAfterTurn } from './session/move-base.js';
import { apply, type Call, record, type Session } from './session/state.js';
import { isPromptUnseen, needsJudging } from './session/transition.js';
import { type Statement, type Turn, withTurn } from './session/turn.js';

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

async function judgeTurn(
  turn: Turn,
  session: Session,
  call: Call,
  said: Statement,
): Promise<Answer> {
  const { hasBackgroundTasks = false, hasBackgroundAgents = false } = call.event;
  const { surroundings } = turn;
  const note = await turn.note();
  const stop = { note, surroundings, claim: said.claim, hasBackgroundTasks, hasBackgroundAgents };
  if (!needsJudging(session.state, stop)) return apply(session, { kind: 'unchanged', ...stop });
  const result = await receiptForTurn(turn, session, said, call.signal).catch((error: unknown) => {
    apply(session, { kind: 'unfinished', note });
    throw error;
  });
  const { cost } = result.receipt;
  if (cost && cost.usd === said.cost?.usd) record(session, { recordedUsd: cost.usd });
  const verdictCommand = `${call.program} hook verdict --repo ${shellWord(session.root)} --session ${shellWord(session.id)}`;
  return apply(session, { kind: 'judged', ...stop, result, verdictCommand });
}

/** Decides whether an agent that wants to stop may do so. */
export async function answerStop(session: Session, call: Call): Promise<Answer> {
  const { prompt, attempt, transcript, isAborted } = call.event;
  if (isAborted) return apply(session, { kind: 'aborted', at: call.calledAt });
  const before = session.state;
  apply(session, { kind: 'stopping', at: call.calledAt, prompt, attempt });
  const start = await findStart(session, transcript);
  const log = await readIfPossible(transcript, call.signal);
  if (log && isPromptUnseen(before, call.event))
    await moveBaseAfterTurn(session, start, log.timeline);
  const statement = await readStatement(session, call, log);
  const agent = call.agent.name;
  // The claim is stored only once the secrets to mask in it are known.
  record(session, { said: { agent, claim: null } });
  const answer = await withTurn(session, session.state.start ?? start, (turn) => {
    const claim = statement.claim && maskProse(statement.claim, turn.secrets);
    record(session, { said: { agent, claim } });
    return judgeTurn(turn, session, call, statement);
  });
  if (before.start || !session.state.hasGap) return answer;
  const notice = `${answer.notice ?? 'Countercheck: UNVERIFIED.'} ${UNCHECKED_COMMITS}`;
  return { ...answer, notice, isVerified: false };
}
