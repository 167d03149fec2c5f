import { passedVariables } from '../../config/schema.js';
import type { Host } from '../../lib/host.js';
import { digestOf } from '../../lib/digest.js';
import { VERSION } from '../../lib/version.js';
import type { Workspace } from '../../workspace/copy.js';
import { findDependencies } from '../../workspace/dependencies/dependencies.js';
import {
  fingerprintDependencies,
  fingerprintEnvironment,
} from '../../workspace/dependencies/fingerprint.js';
import { findSessionBase, recordStart, type Start, withoutStashedEdits } from './base.js';
import type { VerifyRequest, VerifyResult } from '../../verify/request.js';
import { withWorkspace } from '../../workspace/open.js';
import { type Capture, captureChange } from '../../verify/2-snapshot/capture.js';
import { judgeCapture } from '../../verify/verify.js';

const BASE_NAME = 'the start of the session';

/** An agent's work so far, captured but not yet judged. */
export interface Turn {
  readonly isEmpty: boolean;
  /** Stays the same until the work or the dependencies change. */
  readonly work: string;
  /** Hash of all that a verdict depends on. Null if that includes a live system or an outside folder. */
  readonly inputs: string | null;
  verify(
    request: Pick<VerifyRequest, 'claim' | 'agent' | 'cost' | 'signal'>,
  ): Promise<VerifyResult>;
}

/** With `hasUserEdits`, uncommitted work belongs to the base, and is kept in `folder`. */
export function pinStart(
  repo: string,
  host: Host,
  { folder, hasUserEdits }: { folder: string; hasUserEdits: boolean },
): Promise<Start> {
  return withWorkspace({ repo, base: 'HEAD' }, host, async (workspace) => {
    const changes = hasUserEdits ? (await captureChange(workspace, 'HEAD')).snapshot.changes : [];
    return recordStart(workspace, changes, folder);
  });
}

async function changeSince(start: Start, atHead: Workspace): Promise<[Capture, Workspace]> {
  const { commit, arrived } = await findSessionBase(atHead, start);
  const workspace = { ...atHead, base: { tip: commit, mergeBase: commit } };
  const change = await captureChange(workspace, BASE_NAME);
  const remaining = arrived.size > 0 ? withoutStashedEdits(start, change.snapshot, arrived) : start;
  return remaining.edits.length < start.edits.length
    ? changeSince(remaining, atHead)
    : [change, workspace];
}

export function withTurn<T>(
  repo: string,
  host: Host,
  { start, folder }: { start: Start; folder: string },
  use: (turn: Turn) => Promise<T>,
): Promise<T> {
  return withWorkspace({ repo, base: 'HEAD' }, host, async (workspace) => {
    if (start.edits.length > 0) workspace.store.borrow(folder);
    const [change, atStart] = await changeSince(start, workspace);
    const { rules, snapshot } = change;
    const { root } = workspace.repository;
    const linked = findDependencies(root, rules.file.link, { host });
    const { digest: dependencies, leadsOutside } = await fingerprintDependencies(linked, workspace);
    const needsClean = rules.file.require_clean && snapshot.dirty;
    const work = digestOf([snapshot.changes, dependencies, needsClean]);
    const environment = fingerprintEnvironment(host, passedVariables(rules.file));
    const inputs = digestOf([VERSION, root, snapshot.tree, work, environment]);
    const fixed = { repo, base: BASE_NAME, acceptances: [], requireClean: false, fresh: false };
    // An agent waits for its hook, so no bugs are planted unless the check file requires proof.
    const proof = rules.file.proof.depth === 'none' ? 'none' : 'quick';
    return use({
      isEmpty: snapshot.changes.length === 0,
      work,
      inputs: rules.file.readback.length > 0 || leadsOutside ? null : inputs,
      verify: (request) =>
        judgeCapture(change, { ...fixed, ...request, sandbox: 'auto', proof }, atStart),
    });
  });
}
