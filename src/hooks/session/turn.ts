// Captures an agent's work so far as a change to its session's base, and judges it.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Check } from '../../config/schema.js';
import type { EvidenceStore, VerifyRequest } from '../../execute/request.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import { loadChecked, loadRecord, saveChecked, saveRecord } from '../../lib/cache/records.js';
import { CountercheckError } from '../../lib/errors.js';
import { shellWord } from '../../lib/shell.js';
import type { Receipt } from '../../model/receipt.js';
import { keepReceipt, readReceipt } from '../../receipt/store.js';
import { captureChange } from '../../verify/change/change.js';
import { judgeCapture } from '../../verify/verify.js';
import type { Workspace } from '../../workspace/copy.js';
import { SHELLS } from '../../workspace/launch.js';
import { readIfPossible, type SessionLog } from '../logs/read.js';
import { type Result, UNCHECKED_COMMITS } from '../messages.js';
import { captureSince, type Start } from './base.js';
import { atHead, loadSession, loadShared, type Session, type WorkingTree } from './state.js';

const BASE_NAME = 'the start of the session';
/** One command with nothing in it that a shell would act on, apart from globs. */
const SIMPLE_COMMAND = /^[\w ./=*:,@+-]+$/;

export type Statement = Pick<VerifyRequest, 'claim' | 'agent' | 'cost'>;

export interface Turn {
  readonly capture: Parameters<typeof judgeCapture>[0];
  /** Its base is the session's. */
  readonly workspace: Workspace;
}

export function withTurn<T>(
  session: Session,
  start: Start,
  use: (turn: Turn) => Promise<T>,
): Promise<T> {
  return atHead(session, async (head) => {
    const [capture, workspace] = await captureSince(head, { ...session, start }, (source) =>
      captureChange(source, { base: BASE_NAME }),
    );
    return use({ capture, workspace });
  });
}

/** A shell command that runs a check in the working tree, from whichever folder it is typed in. */
function commandLine({ run, cwd, env, shell }: Check, root: string): string {
  const variables = Object.entries(env).map(([key, value]) => `${key}=${shellWord(String(value))}`);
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
function findSameReceipt(
  record: string,
  { claim, verdict, proof, cost }: Receipt,
): Receipt | undefined {
  try {
    const earlier = readReceipt(String(loadRecord(record))).receipt;
    const isNews =
      verdict !== earlier.verdict ||
      (cost !== null && cost.usd !== earlier.cost?.usd) ||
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
  { capture, workspace }: Turn,
  { host, root }: Session,
  statement: Statement & Required<Pick<VerifyRequest, 'scope'>>,
  signal: AbortSignal,
): Promise<Result> {
  const folder = cacheFolder(host.cacheDir, 'verified');
  let last: { record: string; isReused: boolean } | undefined;
  const evidenceStore: EvidenceStore = {
    isShared: false,
    load(key) {
      const json = loadChecked(path.join(folder, key))?.toString();
      last = { record: path.join(folder, `${key}.receipt`), isReused: json !== undefined };
      return Promise.resolve(json);
    },
    save(key, json) {
      if (last?.isReused) return Promise.resolve();
      saveChecked(path.join(folder, key), Buffer.from(json));
      last = { record: path.join(folder, `${key}.receipt`), isReused: false };
      return Promise.resolve();
    },
  };
  const request: VerifyRequest = {
    ...statement,
    repo: root,
    base: BASE_NAME,
    acceptances: [],
    requireClean: false,
    fresh: false,
    sandbox: 'auto',
    // An agent waits for its hook, so no bugs are planted unless the check file requires proof.
    proof: capture.rules.file.proof.depth === 'none' ? 'none' : 'quick',
    evidenceStore,
    signal,
  };
  const { receipt, checks } = await judgeCapture(capture, request, workspace);
  const commands = Object.fromEntries(checks.map((each) => [each.name, commandLine(each, root)]));
  const earlier = last?.isReused && findSameReceipt(last.record, receipt);
  if (earlier) return { receipt: earlier, commands };
  const receiptPath = keepReceipt(workspace.repository, receipt);
  if (last) saveRecord(last.record, receiptPath);
  return { receipt, commands };
}

/**
 * Judges the working tree as it is now against a session's base, so the result is never an older
 * turn's. It changes nothing in the session. Without an `id`, the latest session counts.
 */
export async function judgeSession(
  tree: WorkingTree,
  id: string | undefined,
  signal: AbortSignal,
): Promise<Receipt> {
  const wanted = id ?? loadShared(tree, 'latest');
  const session = wanted === undefined ? undefined : loadSession({ ...tree, id: wanted });
  const { start, said, hasGap, transcript } = session?.state ?? {};
  if (hasGap) throw new CountercheckError('no_session', UNCHECKED_COMMITS);
  if (!session || !start) {
    throw new CountercheckError(
      'no_session',
      `No hook has recorded ${id === undefined ? 'a' : 'that'} session in ${tree.root}, so nothing was checked. Run \`countercheck hook status\` to see why.`,
    );
  }
  const log = await readIfPossible(transcript, signal);
  const { agent = null, model = null } = log?.summary ?? {};
  const statement = {
    claim: said?.claim ?? null,
    agent: { name: said?.agent ?? agent, model },
    cost: costSoFar(session, log),
    scope: 'whole' as const,
  };
  const judge = (turn: Turn): Promise<Result> => receiptForTurn(turn, session, statement, signal);
  return (await withTurn(session, start, judge)).receipt;
}
