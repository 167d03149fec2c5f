import path from 'node:path';
import type { ClaimEvidence } from '../claim/status.js';
import { hasTrait } from '../findings/catalogue.js';
import { cacheFolder } from '../lib/cache/cache.js';
import { loadRecord, saveRecord } from '../lib/cache/records.js';
import type { Receipt } from '../model/receipt.js';
import { readReceipt, saveReceipt } from '../receipt/store.js';
import { restateReceipt } from '../verify/conclude/restate.js';
import { commandLine } from './command-line.js';
import type { SessionLog } from './logs/read.js';
import type { Session } from './session/state.js';
import type { Statement, Turn } from './session/turn.js';

export interface Result {
  readonly receipt: Receipt;
  /** By name, the shell command that runs each check in the working tree. */
  readonly commands: Readonly<Record<string, string>>;
}

interface Stored extends Pick<Result, 'commands'> {
  readonly receiptPath: string;
  readonly evidence: ClaimEvidence;
}

/** The session's whole cost, and the part of it that earlier receipts hold too. */
export function costSoFar({ state }: Session, log: SessionLog | null): Receipt['cost'] {
  const cost = log?.summary.cost ?? null;
  if (!cost || !state.recordedUsd) return cost;
  return { ...cost, earlier_usd: Math.min(state.recordedUsd, cost.usd) };
}

function isRepeatable({ verdict, reasons, checks }: Receipt): boolean {
  if (verdict === 'verified') return true;
  const failsOnNetwork = checks.some(({ passed, network }) => network && !passed);
  return !failsOnNetwork && !reasons.some(({ code }) => hasTrait(code, 'transient'));
}

/** The result of an earlier run on the same inputs, with this turn's claim held against it. */
function reuse(record: string, turn: Turn, statement: Statement): Result | undefined {
  const stored = loadRecord(record) as Stored | undefined;
  let earlier: Receipt;
  try {
    earlier = readReceipt(stored?.receiptPath ?? '').receipt;
  } catch {
    return undefined;
  }
  if (!stored) return undefined;
  const { evidence, commands } = stored;
  const receipt = restateReceipt(earlier, evidence, { ...statement, secrets: turn.secrets });
  const isNews =
    receipt.claim.status !== earlier.claim.status ||
    (receipt.verdict !== 'verified' && receipt.claim.text !== earlier.claim.text);
  if (!isNews) return { receipt: earlier, commands };
  const receiptPath = saveReceipt(path.dirname(stored.receiptPath), receipt);
  saveRecord(record, { ...stored, receiptPath });
  return { receipt, commands };
}

/** Runs the checks, unless they have been run on the same tree, dependencies and environment. */
export async function receiptForTurn(
  turn: Turn,
  { host, root }: Session,
  statement: Statement,
  signal: AbortSignal,
): Promise<Result> {
  const record = turn.inputs && path.join(cacheFolder(host.cacheDir, 'verified'), turn.inputs);
  const earlier = record && reuse(record, turn, statement);
  if (earlier) return earlier;
  const judged = await turn.verify(statement, signal);
  const { receipt, receiptPath, checks } = judged;
  const failing = checks.filter(({ name }) =>
    receipt.checks.some((run) => run.name === name && !run.passed),
  );
  const commands = Object.fromEntries(
    failing.map((check) => [check.name, commandLine(check, root)]),
  );
  if (record && isRepeatable(receipt))
    saveRecord(record, {
      receiptPath,
      evidence: judged.claimEvidence(),
      commands,
    } satisfies Stored);
  return { receipt, commands };
}
