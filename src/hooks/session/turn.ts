import { passedVariables } from '../../config/schema.js';
import type { EvidenceStore, VerifyRequest } from '../../execute/request.js';
import { withWorkspace } from '../../execute/workspace.js';
import { digestOf } from '../../lib/digest.js';
import type { FileChange } from '../../model/tree.js';
import { captureChange } from '../../verify/change/change.js';
import { judgeCapture, type Judged } from '../../verify/verify.js';
import { findDependencies } from '../../workspace/dependencies/dependencies.js';
import { fingerprintDependencies } from '../../workspace/dependencies/fingerprint.js';
import { type Note, takeNote } from './authorship.js';
import { captureSince, type Start } from './base.js';
import type { Session } from './state.js';

const BASE_NAME = 'the start of the session';

export type Statement = Pick<VerifyRequest, 'claim' | 'agent' | 'cost'>;

/** An agent's work so far, captured but not yet judged. */
export interface Turn {
  readonly changes: readonly FileChange[];
  /** Stays the same until the dependencies change, or work that must be committed is. */
  readonly surroundings: string;
  /** The values that stored text must not show. */
  readonly secrets: readonly string[];
  note(): Promise<Note>;
  verify(statement: Statement, evidenceStore: EvidenceStore, signal: AbortSignal): Promise<Judged>;
}

export function withTurn<T>(
  { root, host, folder }: Session,
  start: Start,
  use: (turn: Turn) => Promise<T>,
): Promise<T> {
  return withWorkspace({ repo: root, base: 'HEAD' }, host, async (workspace) => {
    const [change, atStart] = await captureSince(workspace, { start, folder }, (source) =>
      captureChange(source, BASE_NAME),
    );
    const { rules, snapshot } = change;
    const linked = findDependencies(root, rules.file.link, workspace);
    const { digest: dependencies } = await fingerprintDependencies(linked, workspace);
    const surroundings = digestOf([dependencies, rules.file.require_clean && snapshot.dirty]);
    const fixed = {
      repo: root,
      base: BASE_NAME,
      acceptances: [],
      requireClean: false,
      fresh: false,
    };
    // An agent waits for its hook, so no bugs are planted unless the check file requires proof.
    const proof = rules.file.proof.depth === 'none' ? 'none' : 'quick';
    return use({
      changes: snapshot.changes,
      surroundings,
      secrets: passedVariables(rules.file).flatMap((name) => host.env[name] ?? []),
      note: () => takeNote(workspace, snapshot.changes, folder),
      verify: (statement, evidenceStore, signal) =>
        judgeCapture(
          change,
          { ...fixed, ...statement, evidenceStore, signal, sandbox: 'auto', proof },
          atStart,
        ),
    });
  });
}
