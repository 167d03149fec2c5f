import { passedVariables } from '../config/schema.js';
import { digestOf } from '../lib/digest.js';
import { shellWord } from '../lib/shell.js';
import { lockRules } from '../verify/change/rules.js';
import { maskProse } from '../verify/conclude/mask.js';
import { findDependencies } from '../workspace/dependencies/dependencies.js';
import { fingerprintDependencies } from '../workspace/dependencies/fingerprint.js';
import type { Answer, Occasion } from './agents/agent.js';
import { readIfPossible } from './logs/read.js';
import { OPENING, renderBriefing, UNCHECKED_COMMITS } from './messages.js';
import { takeNote } from './session/authorship.js';
import { sourceAtStart } from './session/base.js';
import { awaitMessage, saveMessage } from './session/late-message.js';
import { findStart, moveBaseAfterTurn, moveBaseBeforeTurn } from './session/move-base.js';
import {
  type Address,
  apply,
  atHead,
  type Call,
  record,
  saveShared,
  type Session,
  withSession,
} from './session/state.js';
import { isPromptUnseen, needsJudging, pushBacksOf } from './session/transition.js';
import { costSoFar, receiptForTurn, type Statement, type Turn, withTurn } from './session/turn.js';

async function judgeTurn(
  turn: Turn,
  session: Session,
  call: Call,
  said: Statement,
): Promise<Answer> {
  const { workspace } = turn;
  const { rules, snapshot } = turn.capture;
  const secrets = passedVariables(rules.file).flatMap((name) => session.host.env[name] ?? []);
  const claim = said.claim && maskProse(said.claim, secrets);
  record(session, { said: { agent: call.agent.name, claim } });

  const linked = findDependencies(session.root, rules.file.link, workspace);
  const { digest } = await fingerprintDependencies(linked, workspace);
  const surroundings = digestOf([digest, rules.file.require_clean && snapshot.dirty]);
  const note = await takeNote(workspace, snapshot.changes, session.folder);
  const stop = { ...call.event, note, surroundings, claim: said.claim };
  if (!needsJudging(session.state, stop)) return apply(session, { kind: 'unchanged', ...stop });

  const asked = { ...said, scope: 'affected' } as const;
  const result = await receiptForTurn(turn, session, asked, call.signal).catch((error: unknown) => {
    apply(session, { kind: 'unfinished', note });
    throw error;
  });
  const { cost } = result.receipt;
  if (cost && cost.usd === said.cost?.usd) record(session, { recordedUsd: cost.usd });
  const verdictCommand = `${call.program} hook verdict --repo ${shellWord(session.root)} --session ${shellWord(session.id)}`;
  return apply(session, { kind: 'judged', ...stop, result, verdictCommand });
}

/** Decides whether an agent that wants to stop may do so. */
async function answerStop(session: Session, call: Call): Promise<Answer> {
  const { agent, event } = call;
  const { prompt, attempt, transcript, isAborted } = event;
  if (isAborted) return apply(session, { kind: 'aborted', at: call.calledAt });
  const before = session.state;
  apply(session, { kind: 'stopping', at: call.calledAt, prompt, attempt });
  const start = await findStart(session, transcript);
  const log = await readIfPossible(transcript, call.signal);
  if (log && isPromptUnseen(before, event)) await moveBaseAfterTurn(session, start, log.timeline);
  const sentApart = event.response === undefined ? undefined : await awaitMessage(session, call);
  const statement = {
    claim: event.claim ?? sentApart ?? log?.summary.claim ?? event.roughClaim ?? null,
    agent: { name: agent.name, model: event.model ?? log?.summary.model ?? null },
    cost: costSoFar(session, log),
  };
  // The claim is stored only once the secrets to mask in it are known.
  record(session, { said: { agent: agent.name, claim: null } });
  const answer = await withTurn(session, session.state.start ?? start, (turn) =>
    judgeTurn(turn, session, call, statement),
  );
  if (before.start || !session.state.hasGap) return answer;
  const notice = `${answer.notice ?? 'Countercheck: UNVERIFIED.'} ${UNCHECKED_COMMITS}`;
  return { ...answer, notice, isVerified: false };
}

async function answerStart(session: Session, call: Call): Promise<Answer> {
  // A session is also started in the middle of a turn, after its context was compacted.
  if (!session.state.start) await moveBaseBeforeTurn(session, call);
  const { start } = session.state;
  if (!start) return {};
  const { file } = await atHead(session, async (head) =>
    lockRules((await sourceAtStart(head, { ...session, start })).source, { base: 'HEAD' }),
  );
  return { briefing: renderBriefing(file) };
}

async function answerPrompt(session: Session, call: Call): Promise<Answer> {
  const { prompt, promptText } = call.event;
  if (pushBacksOf(session.state) > 0 && promptText?.includes(OPENING)) return {};
  await moveBaseBeforeTurn(session, call);
  return apply(session, { kind: 'prompted', prompt });
}

const ANSWERS = { start: answerStart, prompt: answerPrompt, stop: answerStop };

/** A hook that is installed twice is called twice for one event: side by side, or one after the other. */
function earlierAnswer({ state }: Session, occasion: Occasion, call: Call): Answer | undefined {
  const { last } = state;
  if (last?.occasion !== occasion) return undefined;
  const isNextInLine =
    last.time !== undefined &&
    last.time === call.event.time &&
    last.installation !== call.installation;
  return isNextInLine || last.at > call.calledAt ? last.answer : undefined;
}

/** What a hook says to one event of an agent's. */
export function answerHook(occasion: Occasion, address: Address, call: Call): Promise<Answer> {
  if (occasion === 'message') {
    saveMessage(address, call);
    return Promise.resolve({});
  }
  saveShared(address, 'latest', address.id);
  return withSession(address, call.signal, async (session) => {
    const { transcript, time } = call.event;
    const earlier = earlierAnswer(session, occasion, call);
    if (earlier) return earlier;
    // At a start, Gemini CLI names a new, empty log even for a session that it resumes.
    if (occasion !== 'start' && transcript !== undefined) record(session, { transcript });
    const answer = await ANSWERS[occasion](session, call);
    const { installation } = call;
    record(session, { last: { at: Date.now(), time, installation, occasion, answer } });
    return answer;
  });
}
