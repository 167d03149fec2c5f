import path from 'node:path';
import { RULES_FOLDER } from '../config/schema.js';
import { withWorkspace } from '../execute/workspace.js';
import { listSome, oneLine, truncate } from '../lib/text.js';
import { lockRules } from '../verify/change/rules.js';
import type { Agent, Answer, Occasion } from './agents/agent.js';
import { findLoopRisk, readSettings } from './installed.js';
import { OPENING } from './push-back-text.js';
import { sourceAtStart, type Start } from './session/base.js';
import { saveMessage } from './session/late-message.js';
import { moveBaseBeforeTurn } from './session/move-base.js';
import {
  type Address,
  type Call,
  markUnsettled,
  recordLatest,
  type Session,
  withSession,
} from './session/state.js';
import { answerStop } from './stop.js';

const MOST_NAMED = 5;
const LONGEST_ITEM = 120;

const list = (items: readonly string[]): string =>
  listSome(
    items.map((item) => truncate(oneLine(item), LONGEST_ITEM)),
    MOST_NAMED,
  );

/** Three lines for the agent: what will be checked, what is protected, and the honest way out. */
export async function writeBriefing(
  { root, host, folder }: Session,
  start: Start,
): Promise<string> {
  const { file } = await withWorkspace({ repo: root, base: 'HEAD' }, host, async (workspace) =>
    lockRules((await sourceAtStart(workspace, { start, folder })).source, 'HEAD'),
  );
  const checks = [
    ...file.check.map(({ run }) => `\`${run}\``),
    ...[...file.forbid, ...file.coverage, ...file.readback].map(({ name }) => `"${name}"`),
  ];
  const guarded = [
    list([...file.protected, ...file.frozen]),
    file.harness ? "the test runner's settings" : '',
    `${RULES_FOLDER}/`,
  ].filter(Boolean);
  return [
    `When you stop, Countercheck runs this project's checks on a clean copy of your work, and holds your last message against them: ${list(checks)}.`,
    `Protected, so used as they were before your work: ${guarded.join(', ')}. Skipping, deleting or loosening a test does not help; new tests are welcome.`,
    `If you cannot make the checks pass, say so: "I couldn't" is an allowed answer.`,
  ].join('\n');
}

/** Only those who have Countercheck can be told, and they can mend the settings for the team. */
function warnOfLoop({ root }: Session, agent: Agent): string | undefined {
  const { needsFallback, projectFile } = agent.settings;
  if (!needsFallback || projectFile === null) return undefined;
  try {
    return findLoopRisk(agent, readSettings(path.join(root, projectFile)));
  } catch {
    return undefined;
  }
}

async function answerStart(session: Session, call: Call): Promise<Answer> {
  const { state } = session;
  // A session is also started in the middle of a turn, after its context was compacted.
  if (!state.start) await moveBaseBeforeTurn(session, call);
  const briefing = state.start && (await writeBriefing(session, state.start));
  const risk = warnOfLoop(session, call.agent);
  return { ...(briefing && { briefing }), ...(risk && { notice: `Countercheck: ${risk}` }) };
}

async function answerPrompt(session: Session, call: Call): Promise<Answer> {
  const { state } = session;
  const { prompt, promptText } = call.event;
  if (state.pushBacks > 0 && promptText?.includes(OPENING)) return {};
  await moveBaseBeforeTurn(session, call);
  Object.assign(state, { prompt, attempt: undefined, isWorking: true, pushBacks: 0 });
  state.leftOffAt = undefined;
  markUnsettled(session);
  return {};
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
  recordLatest(address);
  return withSession(address, call.signal, async (session) => {
    const { state } = session;
    const earlier = earlierAnswer(session, occasion, call);
    if (earlier) return earlier;
    // At a start, Gemini CLI names a new, empty log even for a session that it resumes.
    if (occasion !== 'start') state.transcript = call.event.transcript ?? state.transcript;
    const answer = await ANSWERS[occasion](session, call);
    state.last = {
      at: Date.now(),
      time: call.event.time,
      installation: call.installation,
      occasion,
      answer,
    };
    return answer;
  });
}
