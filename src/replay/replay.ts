// Judges commits of a project's history, each against its parent. It reads them from git's objects, so
// the checkout lends only its installed dependencies.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { passedVariables } from '../config/schema.js';
import { writableFolders } from '../config/writes.js';
import type { Rules } from '../execute/change.js';
import type { Checkout, CommitRequest } from '../execute/replayed.js';
import type { Progress, VerifyRequest } from '../execute/request.js';
import { withWorkspace } from '../execute/workspace.js';
import { cacheFolder } from '../lib/cache/cache.js';
import { loadRecord, saveRecord } from '../lib/cache/records.js';
import { digestOf } from '../lib/digest.js';
import { explainError, orUndefined } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import { shortRevision } from '../lib/text.js';
import type { Receipt } from '../model/receipt.js';
import { readReceipt, saveReceipt } from '../receipt/store.js';
import { snapshotOfCommit } from '../verify/change/snapshot.js';
import { isLasting } from '../verify/stored-evidence.js';
import { judgeCapture } from '../verify/verify.js';
import type { Workspace } from '../workspace/copy.js';
import { findDependencies } from '../workspace/dependencies/dependencies.js';
import {
  fingerprintDependencies,
  fingerprintEnvironment,
} from '../workspace/dependencies/fingerprint.js';
import { pastOldFailures } from './old-failures.js';
import { type Commit, type History, readHistory } from './history.js';
import { type GivenRules, rulesFor } from './rules.js';

export interface ReplayRequest {
  readonly repo: string;
  /** The newest commit to judge. */
  readonly base: string;
  readonly last: number;
  readonly checks: GivenRules | undefined;
  readonly proof: VerifyRequest['proof'];
  /** Tells this build of Countercheck from any other, whose rows are not reused. */
  readonly build: string;
  /** The folder for the receipts. */
  readonly receipts: string;
  readonly signal: AbortSignal;
}

export interface ReplayListener {
  onStart(history: History): void;
  /** `rows` are those that have ended. It is not called for a commit whose row is reused. */
  onCommit(commit: Commit, rows: readonly Row[], history: History): void;
  onProgress(progress: Progress): void;
  onRow(row: Row, rows: readonly Row[]): void;
}

/** What became of one commit. `problem` says why it has no receipt. */
export type Row = { readonly commit: Commit } & (
  | { readonly receipt: Receipt; readonly receiptPath: string; readonly isReused: boolean }
  | { readonly receipt: null; readonly problem: string }
);

export interface Replay extends History {
  /** After an interruption, there are fewer of these than commits. */
  readonly rows: readonly Row[];
}

/** The file that names the receipt of an earlier replay, if that had all the same inputs. */
async function recordFor(
  { id }: Commit,
  rules: Rules,
  { build, proof }: ReplayRequest,
  workspace: Workspace,
): Promise<string> {
  const { repository, host } = workspace;
  const linked = findDependencies(repository.root, rules.file.link, workspace);
  const key = digestOf({
    asked: [build, proof ?? null, repository.root, id, rules.sha256, rules.file],
    dependencies: (await fingerprintDependencies(linked, workspace)).digest,
    environment: fingerprintEnvironment(workspace, passedVariables(rules.file)),
  });
  return path.join(cacheFolder(host.cacheDir, 'verified'), `${key}.receipt`);
}

interface Step extends Pick<ReplayListener, 'onProgress'> {
  readonly commit: Commit;
  readonly checkout: Checkout;
  readonly previous: Receipt | null;
  /** Collects the records of results that another run may not repeat. */
  readonly transient: string[];
  announce(): void;
}

async function judgeCommit(step: Step, asked: ReplayRequest, opened: Workspace): Promise<Row> {
  const { commit, checkout } = step;
  const startedAt = new Date();
  const base = { tip: commit.parent, mergeBase: commit.parent };
  const { rules, withheld } = await rulesFor({ ...opened, base }, asked.checks);
  const record = await recordFor(commit, rules, asked, opened);
  const known = String(loadRecord(record));
  const kept = path.isAbsolute(known) && orUndefined(() => readReceipt(known).receipt);
  if (kept && !isLasting(kept)) step.transient.push(record);
  if (kept) return { commit, receipt: kept, receiptPath: known, isReused: true };

  step.announce();
  const workspace = { ...opened, base, repository: { ...opened.repository, head: commit.id } };
  workspace.copies.warmUp();
  const snapshot = await snapshotOfCommit(workspace);
  const request: CommitRequest = {
    repo: asked.repo,
    base: shortRevision(commit.parent),
    claim: commit.claim,
    agent: { name: commit.agent, model: null },
    cost: null,
    acceptances: [],
    sandbox: 'required',
    requireClean: false,
    fresh: false,
    proof: asked.proof,
    replay: { checkout, withheld },
    onProgress: (progress) => {
      step.onProgress(progress);
    },
    signal: asked.signal,
  };
  const capture = { snapshot, commits: { ...base, head: commit.id }, startedAt };
  const judge = async (by: Rules): Promise<Receipt> =>
    (await judgeCapture({ ...capture, rules: by }, request, workspace)).receipt;
  const receipt = await pastOldFailures(rules, step.previous, judge);
  // Ctrl-C also ends the programs that were running, which is not the commit's doing.
  asked.signal.throwIfAborted();
  const receiptPath = saveReceipt(asked.receipts, receipt);
  saveRecord(record, receiptPath);
  if (!isLasting(receipt)) step.transient.push(record);
  return { commit, receipt, receiptPath, isReused: false };
}

/** An interruption ends it early, with the rows that it has. */
export function replay(
  asked: ReplayRequest,
  host: Host,
  listener: ReplayListener,
): Promise<Replay> {
  const atHead = { repo: asked.repo, base: 'HEAD', signal: asked.signal };
  return withWorkspace(atHead, host, async (whole) => {
    const history = await readHistory(whole.repository, asked.base, asked.last);
    // A mistake in `--checks` is refused once, and not in every row.
    for (const check of asked.checks?.file.check ?? []) writableFolders(check, whole);
    const sandbox = await whole.openSandbox('required');
    const checkout = { head: whole.repository.head, scratch: whole.scratch };
    const rows: Row[] = [];
    const transient: string[] = [];
    listener.onStart(history);
    for (const commit of history.commits) {
      const step: Step = {
        commit,
        checkout,
        previous: rows.at(-1)?.receipt ?? null,
        transient,
        announce: () => {
          listener.onCommit(commit, rows, history);
        },
        onProgress: (progress) => {
          listener.onProgress(progress);
        },
      };
      // Each commit gets a workspace of its own, since a store records the layout of one snapshot.
      const row = await withWorkspace(atHead, host, (workspace) =>
        judgeCommit(step, asked, { ...workspace, openSandbox: () => Promise.resolve(sandbox) }),
      ).catch((error: unknown): Row => ({ commit, receipt: null, problem: explainError(error) }));
      if (asked.signal.aborted && !row.receipt) break;
      listener.onRow(row, rows);
      rows.push(row);
      if (asked.signal.aborted) break;
    }
    // A replay that was interrupted goes on with every row. After a whole one, these are tried again.
    if (!asked.signal.aborted) for (const record of transient) rmSync(record, { force: true });
    return { ...history, rows };
  });
}
