import { RULES_FOLDER } from '../config/schema.js';
import { withWorkspace } from '../execute/workspace.js';
import { listSome, oneLine, truncate } from '../lib/text.js';
import { lockRules } from '../verify/change/rules.js';
import type { Answer, Occasion } from './agents/agent.js';
import { OPENING } from './push-back-text.js';
import { sourceAtStart, type Start } from './session/base.js';
import { saveMessage } from './session/late-message.js';
import { moveBaseBeforeTurn } from './session/move-base.js';
import {
  type Address,
  apply,
  type Call,
  record,
  recordLatest,
  type Session,
  withSession,
} from './session/state.js';
import { pushBacksOf } from './session/transition.js';
import { answerStop } from './stop.js';

const MOST_NAMED = 5;
const LONGEST_ITEM = 120;

const list = (items: readonly string[]): string =>
  listSome(
    items.map((item) => truncate(oneLine(item), LONGEST_ITEM)),
    MOST_NAMED,
  );

/** Three lines for the agent: what will be checked, what is protected, and the honest way out. */
async function writeBriefing({ root, host, folder }: Session, start: Start): Promise<string> {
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

async function answerStart(session: Session, call: Call): Promise<Answer> {
  // A session is also started in the middle of a turn, after its context was compacted.
  if (!session.state.start) await moveBaseBeforeTurn(session, call);
  const { start } = session.state;
  return start ? { briefing: await writeBriefing(session, start) } : {};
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
  recordLatest(address);
  return withSession(address, call.signal, async (session) => {
    const {
      event: { transcript, time },
      installation,
    } = call;
    const earlier = earlierAnswer(session, occasion, call);
    if (earlier) return earlier;
    // At a start, Gemini CLI names a new, empty log even for a session that it resumes.
    if (occasion !== 'start' && transcript !== undefined) record(session, { transcript });
    const answer = await ANSWERS[occasion](session, call);
    record(session, { last: { at: Date.now(), time, installation, occasion, answer } });
    return answer;
  });
}
