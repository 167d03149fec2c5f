import pLimit, { type LimitFunction } from 'p-limit';
import type { Inspection } from '../checks/inspection.js';
import { passedVariables } from '../core/check-file/schema.js';
import { isInside } from '../core/check-file/writes.js';
import { CountercheckError } from '../core/errors.js';
import type { Host } from '../core/host.js';
import type { Evidence } from '../core/judge/evidence.js';
import type { Review } from '../core/receipt.js';
import { ObjectStore } from '../git/object-store.js';
import { openRepository, resolveBase } from '../git/repository.js';
import type { Sandbox, SandboxMode } from '../sandbox/command.js';
import { openSandbox, requireSandbox } from '../sandbox/open.js';
import { resolveLinks } from '../store/files.js';
import { withScratch } from '../store/scratch.js';
import { newBuildCache, type Workspace } from '../workspace/copy.js';
import { type Launcher, writableFolders } from '../workspace/launch.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { WarmCopies } from '../workspace/warm-copies.js';
import { install, type Installs } from './installs.js';
import { assertKeyIsOutOfReach } from './key-guard.js';
import { type Plan, planStages } from './plan.js';
import type { VerifyRequest } from './request.js';
import type { Rules } from './rules.js';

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

const opened = new WeakMap<ObjectStore, Promise<Sandbox>>();

/** The self-test runs once in a run. */
async function sandboxOf({ host, store, scratch }: Workspace, mode: SandboxMode): Promise<Sandbox> {
  if (mode === 'none') return openSandbox(mode, host, scratch);
  const sandbox =
    opened.get(store) ?? openSandbox('auto', host, scratch, { trustsRecentProof: true });
  opened.set(store, sandbox);
  return mode === 'required' ? requireSandbox(await sandbox) : sandbox;
}

export async function withWorkspace<T>(
  { repo, base: baseRef }: Pick<VerifyRequest, 'repo' | 'base'>,
  host: Host,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const repository = await openRepository(repo, host.env);
  const base = await resolveBase(repository, baseRef);
  if (isInside(resolveLinks(host.cacheDir), repository.root)) {
    throw new CountercheckError(
      'cache_in_repository',
      `The cache folder ${host.cacheDir} is inside the repository, where a copy would see the checkout's files above it. Set COUNTERCHECK_CACHE_DIR to a folder outside.`,
    );
  }
  return withScratch(host, async (scratch) => {
    const store = new ObjectStore(`${scratch}/store`, repository, host.env);
    const copies = new WarmCopies(host.cacheDir, repository.root, scratch);
    try {
      return await work({ host, repository, base, store, scratch, copies, litter: [] });
    } finally {
      await Promise.allSettled([copies.close(), opened.get(store)]);
    }
  });
}

/** Starts what a run will need, so that it goes on while the working tree is being read. */
export function warmUp(workspace: Workspace, { sandbox }: Pick<VerifyRequest, 'sandbox'>): void {
  if (sandbox !== 'none') sandboxOf(workspace, 'auto').catch(() => undefined);
  workspace.copies.warmUp();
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
