import { addAbortSignal } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { ZodError } from 'zod';
import { findRoot } from '../git/repository.js';
import type { Agent, Answer, HookEvent, Payload } from '../hooks/agents/agent.js';
import { claudeCode } from '../hooks/agents/claude-code.js';
import { AGENTS, occasionOf } from '../hooks/agents/table.js';
import { answerHook } from '../hooks/answer.js';
import { listFailures, renderNotice } from '../hooks/messages.js';
import { rootOf, saveShared } from '../hooks/session/state.js';
import { judgeSession } from '../hooks/session/turn.js';
import { secondsAllowed } from '../hooks/settings.js';
import { CountercheckError, errorCode, errorMessage, explainError } from '../lib/errors.js';
import { describeHost } from '../lib/host.js';
import { decodeText, oneLine, printable, truncate } from '../lib/text.js';
import { serializeReceipt } from '../receipt/seal.js';
import { addHookSetUp, thisProgram } from './hook-set-up.js';
import { repoOption } from './options.js';
import { EXIT_CODES, interruptSignal, print, printJson } from './terminal.js';

interface VerdictOptions {
  repo: string;
  session?: string;
  json?: boolean;
}

const VERDICT_HELP = `
Exit codes:
  0 verified   2 failed   3 unverified, or no session   1 Countercheck could not do its job

Example:
  claude -p "Fix the failing test" && countercheck hook verdict`;

async function showVerdict({ repo, session, json }: VerdictOptions): Promise<void> {
  const tree = { root: findRoot(repo), host: describeHost(process.env) };
  try {
    const receipt = await judgeSession(tree, session, interruptSignal());
    if (json) printJson(serializeReceipt(receipt));
    else print(printable(`${[renderNotice(receipt), ...listFailures(receipt)].join('\n')}\n`));
    process.exitCode = EXIT_CODES[receipt.verdict];
  } catch (error) {
    if (errorCode(error) !== 'no_session') throw error;
    const line = printable(`Countercheck: UNVERIFIED. ${errorMessage(error)}\n`);
    print(line, json ? process.stderr : process.stdout);
    process.exitCode = EXIT_CODES.unverified;
  }
}

interface HookOptions {
  agent?: string;
  timeoutSecs?: number;
  ifConfigured?: boolean;
}

const PAYLOAD_LIMIT_MIB = 16;
const PAYLOAD_WAIT_MS = 10_000;
const LONGEST_MARGIN_MS = 10_000;
const NOT_CONFIGURED = ['no_repository', 'no_commits', 'no_check_file'];

/** The hooks that are not one agent's stop. */
const OTHER_HOOKS = {
  'session-start': 'pin the working tree as the base of this session, and brief the agent',
  prompt: 'add your edits between two turns to that base',
  'cursor-response': "keep Cursor's last message, as the claim",
};

const ownerOf = (hook: string): Agent | undefined => AGENTS.find((it) => it.stopHook === hook);

function badPayload(problem: string): CountercheckError {
  return new CountercheckError(
    'bad_payload',
    `The hook's input ${problem}. An agent sends it as JSON on stdin: see \`countercheck hook install --help\`.`,
  );
}

async function readPayload(): Promise<Payload> {
  if (process.stdin.isTTY) throw badPayload('is a terminal');
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(AbortSignal.timeout(PAYLOAD_WAIT_MS), process.stdin)) {
      size += (chunk as Buffer).length;
      if (size > PAYLOAD_LIMIT_MIB * 1024 * 1024) break;
      chunks.push(chunk as Buffer);
    }
  } catch {
    // The wait timed out. An agent that leaves stdin open may still have sent its whole payload.
  }
  try {
    return Object(JSON.parse(decodeText(Buffer.concat(chunks)))) as Payload;
  } catch {
    throw badPayload(`is not JSON of at most ${PAYLOAD_LIMIT_MIB} MiB`);
  }
}

function readEvent(agent: Agent, payload: Payload): HookEvent {
  try {
    return agent.readEvent(payload);
  } catch (error) {
    if (!(error instanceof ZodError)) throw error;
    throw badPayload(`has no valid "${error.issues[0]?.path.join('.') ?? ''}"`);
  }
}

/** Aborts the checks shortly before the agent's timeout, and answers in time even if they go on. */
async function answerInTime(
  hook: string,
  agent: Agent,
  payload: Payload,
  options: HookOptions,
): Promise<Answer> {
  const event = readEvent(agent, payload);
  if (event.isSubagent) return {};
  const address = { id: event.session, host: describeHost(process.env), root: rootOf(event) };
  const occasion = occasionOf(hook);
  saveShared(address, `${agent.name} ${occasion}`, Date.now());
  const seconds = options.timeoutSecs ?? secondsAllowed(agent, hook, address);
  const margin = Math.min(LONGEST_MARGIN_MS, seconds * 300);
  const wanted = Math.round(seconds * 1000 - margin - performance.now());
  const left = Math.min(2 ** 30, Math.max(0, wanted));
  const deadline = AbortSignal.timeout(left);

  const late = {
    notice: `Countercheck: UNVERIFIED (time ran out: ${agent.title} waits ${seconds} s). Raise the hook's timeout, or run \`countercheck verify\`.`,
  };
  const call = {
    agent,
    event,
    installation: [...process.argv, ...Object.keys(payload)].join(' '),
    signal: AbortSignal.any([deadline, interruptSignal()]),
    calledAt: performance.timeOrigin,
    program: thisProgram(),
  };
  const answer = answerHook(occasion, address, call).catch((error: unknown) => {
    if (deadline.aborted) return late;
    throw error;
  });
  return Promise.race([answer, sleep(left + margin / 2, late)]);
}

async function runHook(hook: string, options: HookOptions): Promise<void> {
  let agent = AGENTS.find(({ name }) => name === options.agent) ?? ownerOf(hook) ?? claudeCode;
  let answer: Answer;
  try {
    const payload = await readPayload();
    if (agent === claudeCode) agent = AGENTS.find((other) => other.recognises?.(payload)) ?? agent;
    answer = await answerInTime(hook, agent, payload, options);
  } catch (error) {
    const isQuiet = options.ifConfigured && NOT_CONFIGURED.includes(errorCode(error) ?? '');
    const notice = `Countercheck: UNVERIFIED, nothing was checked. ${truncate(oneLine(explainError(error)), 600)}`;
    answer = isQuiet ? {} : { notice };
  }
  const occasion = occasionOf(hook);
  // Whatever went wrong at a prompt will be reported at its stop.
  const { stdout, stderr, exitCode } = agent.reply(occasion === 'prompt' ? {} : answer, occasion);
  if (stderr) print(`${stderr}\n`, process.stderr);
  printJson(stdout.map((object) => `${JSON.stringify(object)}\n`).join(''));
  // Exit as soon as the answer is flushed, even if checks that ran out of time are still ending.
  process.stdout.write('', () => process.exit(exitCode ?? 0));
}

function parseSeconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

export function addHook(program: Command): void {
  const parent = program
    .command('hook')
    .description('keep an agent working until its claim is true');
  addHookSetUp(parent);
  parent
    .command('verdict')
    .description("exit with the verdict on an agent's session, for scripts")
    .option('--session <id>', "the agent's id for the session (default: the latest here)")
    .addOption(repoOption())
    .option('--json', 'print the receipt as JSON, and nothing else, on stdout')
    .addHelpText('after', VERDICT_HELP)
    .action(showVerdict);
  const stops = AGENTS.filter((agent) => ownerOf(agent.stopHook) === agent).map(
    ({ stopHook, title }) => [stopHook, `keep ${title} working while the checks fail`] as const,
  );
  const names = AGENTS.map(({ name }) => name);
  for (const [hook, description] of [...stops, ...Object.entries(OTHER_HOOKS)]) {
    parent
      .command(hook)
      .description(description)
      .addOption(
        new Option('--agent <name>', 'the agent, where its input does not show that').choices(
          names,
        ),
      )
      .option(
        '--timeout-secs <n>',
        'how long the agent waits (default: what its settings say)',
        parseSeconds,
      )
      .option('--if-configured', 'say nothing in a folder with no check file')
      .action((options: HookOptions) => runHook(hook, options));
  }
}
