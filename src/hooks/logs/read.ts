import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { importBuilt } from '../../lib/built-files.js';
import { sha256 } from '../../lib/digest.js';
import { CountercheckError } from '../../lib/errors.js';
import { explainUnreadable } from '../../lib/files.js';
import { isTooDeep, TOO_DEEP } from '../../lib/json.js';
import { oneLine, truncate } from '../../lib/text.js';
import type { Receipt } from '../../model/receipt.js';
import { claudeCodeLog } from './claude-code.js';
import { codexLog } from './codex.js';
import { copilotLog } from './copilot.js';
import { fields, Requests, type Tally, Timeline } from './format.js';
import { geminiLog } from './gemini.js';
import type * as Prices from './prices.js';
import { readRecords } from './records.js';

const FORMATS = [claudeCodeLog, codexLog, geminiLog, copilotLog];
const LIMIT_GIB = 2;

interface AgentLog {
  readonly agent: string;
  readonly model: string | null;
  readonly claim: string | null;
  readonly cost: Receipt['cost'];
  /** Why the cost is unknown. */
  readonly warning?: string;
}

/** A log, with the course of its session. */
export interface SessionLog {
  readonly summary: AgentLog;
  readonly timeline: Timeline;
  readonly requests: Requests;
}

type Costing = Pick<AgentLog, 'cost' | 'warning'>;

const unknownCost = (why: string): Costing => ({
  cost: null,
  warning: `the cost is unknown: ${why}.`,
});

async function costOf({ reported, requests }: Tally, session: string): Promise<Costing> {
  const rounded = (usd: number): number => Number(usd.toPrecision(12));
  if (reported) return { cost: { usd: rounded(reported), source: 'agent_reported', session } };
  if (requests.isEmpty) return unknownCost('the agent log has no total and no token counts');
  // The price list is large and most runs never need it, so it is a bundle of its own.
  const { estimate } = await importBuilt<typeof Prices>('prices', 'index.js');
  const price = estimate(requests.distinct());
  if ('usd' in price) return { cost: { usd: rounded(price.usd), source: 'estimated', session } };
  return unknownCost(
    price.unknownModel
      ? `there is no price for the model "${truncate(oneLine(price.unknownModel), 100)}"`
      : 'the agent log names no model, and none was given',
  );
}

function logsIn(folder: string | undefined): string[] {
  if (!folder || !existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.jsonl?$/.test(name))
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/** Reads a session with its subagents. `model` is the one to assume if the log names none. */
async function readSessionLog(
  file: string,
  { model, signal }: { model?: string | undefined; signal?: AbortSignal },
): Promise<SessionLog> {
  const refuse = (problem: string): CountercheckError =>
    new CountercheckError('bad_agent_log', `The agent log ${file} ${problem}`);
  const tally: Tally = { requests: new Requests(), timeline: new Timeline(), model };
  const readers = FORMATS.map((format) => ({ agent: format.agent, ...format.open(tally) }));
  // A log is named by its first record and the first that cost anything, which stay the same as it
  // grows. A resumed session keeps its own id, but may write a new log whose total starts from zero.
  const opening: unknown[] = [];
  let hasCost = false;
  let found: (typeof readers)[number] | undefined;
  try {
    if (statSync(file).size > LIMIT_GIB * 2 ** 30) {
      throw refuse(`is larger than the limit of ${LIMIT_GIB} GiB. Give the cost yourself.`);
    }
    await readRecords(file, signal, (record) => {
      if (found) found.read(fields(record), false);
      else found = readers.find(({ read }) => read(fields(record), false));
      if (!found || hasCost) return;
      hasCost = tally.reported !== undefined || !tally.requests.isEmpty;
      if (hasCost || opening.length === 0) opening.push(record);
    });
    for (const other of logsIn(found?.subagentFolder?.(file))) {
      await readRecords(other, signal, (record) => found?.read(fields(record), true));
    }
  } catch (error) {
    throw explainUnreadable(error, file, 'agent log');
  }
  if (!found) {
    throw refuse(
      'holds no message or result of Claude Code, Codex, Gemini CLI or Copilot. Name the JSON or JSON Lines file that the agent wrote.',
    );
  }
  if (isTooDeep(opening)) throw refuse(`${TOO_DEEP}. Give the cost yourself.`);
  const known = { agent: found.agent, model: tally.model ?? null, claim: tally.claim ?? null };
  const session = sha256(found.sessionId?.() ?? JSON.stringify(opening)).slice(0, 16);
  const summary = { ...known, ...(await costOf(tally, session)) };
  return { summary, timeline: tally.timeline, requests: tally.requests };
}

export async function readAgentLog(
  file: string,
  { model }: { model?: string | undefined },
): Promise<AgentLog> {
  return (await readSessionLog(file, { model })).summary;
}

/** A hook goes on without a log that it cannot read, and its receipt then lacks what the log says. */
export async function readIfPossible(
  file: string | undefined,
  signal: AbortSignal,
): Promise<SessionLog | null> {
  return file ? readSessionLog(file, { signal }).catch(() => null) : null;
}

/** Takes the agent, model, cost and claim from the log, wherever the user did not give them. */
export async function completeFromLog<
  Given extends Pick<Receipt, 'agent' | 'cost'> & { claim: string | null },
>(given: Given, file: string | undefined, warn: (message: string) => void): Promise<Given> {
  if (file === undefined) return given;
  const { agent, claim, cost } = given;
  const log = await readAgentLog(file, { model: agent.model ?? undefined });
  if (log.warning && !cost) warn(log.warning);
  return {
    ...given,
    agent: { name: agent.name ?? log.agent, model: agent.model ?? log.model },
    claim: claim ?? log.claim,
    cost: cost ?? log.cost,
  };
}
