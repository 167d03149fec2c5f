import pLimit, { type LimitFunction } from 'p-limit';
import type { Inspection } from '../../checks/inspection.js';
import { passedVariables } from '../../config/schema.js';
import type { Evidence } from '../4-stages/evidence.js';
import type { Review } from '../../model/receipt.js';
import { newBuildCache, type Workspace } from '../../workspace/copy.js';
import { type Launcher, writableFolders } from '../../workspace/launch.js';
import type { Snapshot } from '../../model/snapshot.js';
import { install, type Installs } from '../4-stages/setup.js';
import { assertKeyIsOutOfReach } from '../4-stages/key-guard.js';
import { type Plan, planStages } from '../3-plan/plan.js';
import type { VerifyRequest } from './request.js';
import type { Rules } from '../1-rules/lock.js';
import { sandboxOf } from './open-workspace.js';

/** A change, the rules that it is judged by, and the means to run them. */
export interface Run {
  readonly request: VerifyRequest;
  readonly launcher: Launcher;
  readonly rules: Rules;
  readonly snapshot: Snapshot;
  readonly plan: Plan;
  readonly installs: Installs;
  /** Holds work back until one of `--jobs` places is free. */
  readonly inTurn: LimitFunction;
  /** The submitted stage's, which its canary builds on. */
  readonly buildCache: string;
}

/** What the stages showed. */
export interface Trial {
  /** The run that the evidence is from: after acceptance, under the change's own check file. */
  readonly judging: Run;
  readonly evidence: readonly Evidence[];
  readonly inspections: readonly Inspection[];
  readonly review: Review | null;
}

export async function prepareRun(
  workspace: Workspace,
  { request, rules, snapshot }: Pick<Run, 'request' | 'rules' | 'snapshot'>,
): Promise<Run> {
  const { host, store } = workspace;
  // A bad `writes` is refused now, not after the checks before it have run.
  for (const check of rules.file.check) writableFolders(check, workspace);
  const plan = await planStages(store, snapshot, rules);
  const { signingKey } = request;
  const needsSandbox = rules.file.require_sandbox || (signingKey && request.sandbox === 'auto');
  const mode = needsSandbox ? 'required' : request.sandbox;
  const sandbox = await sandboxOf(workspace, mode);
  if (sandbox.facts.unavailable) {
    const message = `running WITHOUT a sandbox. ${sandbox.facts.unavailable}`;
    request.onProgress?.({ kind: 'warning', message });
  }
  const passed = passedVariables(rules.file);
  const secrets = [...(request.secrets ?? []), ...passed.flatMap((name) => host.env[name] ?? [])];
  if (signingKey) secrets.push(signingKey.secret);
  const hidden = signingKey?.file ? [signingKey.file] : [];
  const launcher = { ...workspace, sandbox, secrets, hidden, signal: request.signal };
  const shared = { inTurn: pLimit(request.jobs ?? 1), buildCache: newBuildCache(workspace) };
  const run = { request, launcher, rules, snapshot, plan, ...shared };
  if (signingKey) await assertKeyIsOutOfReach(run, signingKey);
  return { ...run, installs: await install(run) };
}
