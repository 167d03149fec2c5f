import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Check } from '../config/schema.js';
import type { EvidenceStore } from '../execute/request.js';
import { cacheFolder } from '../lib/cache/cache.js';
import { loadChecked, loadRecord, saveChecked, saveRecord } from '../lib/cache/records.js';
import { shellWord } from '../lib/shell.js';
import type { Receipt } from '../model/receipt.js';
import { readReceipt, receiptsFolder, saveReceipt } from '../receipt/store.js';
import { SHELLS } from '../workspace/launch.js';
import type { SessionLog } from './logs/read.js';
import type { Result } from './push-back-text.js';
import type { Session } from './session/state.js';
import type { Statement, Turn } from './session/turn.js';

/** One command with nothing in it that a shell would act on, apart from globs. */
const SIMPLE_COMMAND = /^[\w ./=*:,@+-]+$/;

/** A shell command that runs a check in the working tree, from whichever folder it is typed in. */
export function commandLine({ run, cwd, env, shell }: Check, root: string): string {
  const variables = Object.entries(env).map(
    ([name, value]) => `${name}=${shellWord(String(value))}`,
  );
  const command =
    shell === 'sh' && SIMPLE_COMMAND.test(run) ? [run] : [...SHELLS[shell], run].map(shellWord);
  return [`cd ${shellWord(path.join(root, cwd))} &&`, ...variables, ...command].join(' ');
}

/** The session's whole cost, and the part of it that earlier receipts hold too. */
export function costSoFar({ state }: Session, log: SessionLog | null): Receipt['cost'] {
  const cost = log?.summary.cost ?? null;
  if (!cost || !state.recordedUsd) return cost;
  return { ...cost, earlier_usd: Math.min(state.recordedUsd, cost.usd) };
}

/** The last receipt that was made from the same evidence, unless the new one has something to add. */
function findSameReceipt(record: string, { claim, verdict, proof }: Receipt): Receipt | undefined {
  try {
    const earlier = readReceipt(String(loadRecord(record))).receipt;
    const isNews =
      verdict !== earlier.verdict ||
      !isDeepStrictEqual(proof?.gaps, earlier.proof?.gaps) ||
      claim.status !== earlier.claim.status ||
      (verdict !== 'verified' && claim.text !== earlier.claim.text);
    return isNews ? undefined : earlier;
  } catch {
    return undefined;
  }
}

/** Runs the checks, unless they have been run on the same tree, dependencies and environment. */
export async function receiptForTurn(
  turn: Turn,
  { host, root }: Session,
  statement: Statement,
  signal: AbortSignal,
): Promise<Result> {
  const folder = cacheFolder(host.cacheDir, 'verified');
  let last: { record: string; isReused: boolean } | undefined;
  const store: EvidenceStore = {
    isShared: false,
    load(key) {
      const json = loadChecked(path.join(folder, key))?.toString();
      last = { record: path.join(folder, `${key}.receipt`), isReused: json !== undefined };
      return Promise.resolve(json);
    },
    save(key, json) {
      if (!last?.isReused) saveChecked(path.join(folder, key), Buffer.from(json));
      return Promise.resolve();
    },
  };
  const { receipt, checks } = await turn.verify(statement, store, signal);
  const failing = checks.filter(({ name }) =>
    receipt.checks.some((run) => run.name === name && !run.passed),
  );
  const commands = Object.fromEntries(
    failing.map((check) => [check.name, commandLine(check, root)]),
  );
  const earlier = last?.isReused && findSameReceipt(last.record, receipt);
  if (earlier) return { receipt: earlier, commands };
  const receiptPath = saveReceipt(receiptsFolder(root, host.cacheDir), receipt);
  if (last) saveRecord(last.record, receiptPath);
  return { receipt, commands };
}
