import { hash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { importBuilt } from '../../lib/built-files.js';
import { CountercheckError } from '../../lib/errors.js';
import { explainUnreadable } from '../../lib/files.js';
import { isTooDeep, TOO_DEEP } from '../../lib/json.js';
import { oneLine, truncate } from '../../lib/text.js';
import type { Receipt } from '../../model/receipt.js';
import { claudeCodeLog } from './claude-code.js';
import { codexLog } from './codex.js';
import { copilotLog } from './copilot.js';
import { fields, type Tally, Timeline } from './format.js';
import { geminiLog } from './gemini.js';
import type * as Prices from './prices.js';
import { readRecords } from './records.js';
import { Requests } from './requests.js';

const FORMATS = [claudeCodeLog, codexLog, geminiLog, copilotLog];
const LIMIT_GIB = 2;

export interface AgentLog {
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

export interface LogOptions {
  /** The model to assume if the log names none. */
  readonly model?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

/**
 * Names a log by how it opens: its first record, and the first that cost anything. Those stay the
 * same as the log grows. The agent's own session id would not do, since a resumed session keeps its
 * id but may write a new log whose total starts again from zero.
 */
class Opening {
  readonly records: unknown[] = [];
  #hasCost = false;

  note(record: unknown, { reported, requests }: Tally): void {
    if (this.#hasCost) return;
    this.#hasCost = reported !== undefined || !requests.isEmpty;
    if (this.#hasCost || this.records.length === 0) this.records.push(record);
  }
}

async function costOf(
  { reported, requests }: Tally,
  session: string,
): Promise<Pick<AgentLog, 'cost' | 'warning'>> {
  const unknown = (why: string): Pick<AgentLog, 'cost' | 'warning'> => ({
    cost: null,
    warning: `the cost is unknown: ${why}.`,
  });
  const rounded = (usd: number): number => Number(usd.toPrecision(12));
  if (reported) return { cost: { usd: rounded(reported), source: 'agent_reported', session } };
  if (requests.isEmpty) return unknown('the agent log has no total and no token counts');
  // The price list is large and most runs never need it, so it is a bundle of its own.
  const { estimate } = await importBuilt<typeof Prices>('prices', 'index.js');
  const price = estimate(requests.distinct());
  if ('usd' in price) return { cost: { usd: rounded(price.usd), source: 'estimated', session } };
  return unknown(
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

export async function readSessionLog(
  file: string,
  { model, signal }: LogOptions,
): Promise<SessionLog> {
  const refuse = (problem: string): CountercheckError =>
    new CountercheckError('bad_agent_log', `The agent log ${file} ${problem}`);
  const tally: Tally = { requests: new Requests(), timeline: new Timeline(), model };
  const readers = FORMATS.map((format) => ({ agent: format.agent, ...format.open(tally) }));
  const opening = new Opening();
  let found: (typeof readers)[number] | undefined;
  try {
    if (statSync(file).size > LIMIT_GIB * 2 ** 30) {
      throw refuse(`is larger than the limit of ${LIMIT_GIB} GiB. Give the cost yourself.`);
    }
    await readRecords(file, signal, (record) => {
      if (found) found.read(fields(record), false);
      else found = readers.find(({ read }) => read(fields(record), false));
      if (found) opening.note(record, tally);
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
  if (isTooDeep(opening.records)) throw refuse(`${TOO_DEEP}. Give the cost yourself.`);
  const known = { agent: found.agent, model: tally.model ?? null, claim: tally.claim ?? null };
  const session = hash('sha256', found.sessionId?.() ?? JSON.stringify(opening.records)).slice(
    0,
    16,
  );
  const summary = { ...known, ...(await costOf(tally, session)) };
  return { summary, timeline: tally.timeline, requests: tally.requests };
}

/** The model, cost and last message of an agent's session, with its subagents. */
export async function readAgentLog(file: string, options: LogOptions): Promise<AgentLog> {
  return (await readSessionLog(file, options)).summary;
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
