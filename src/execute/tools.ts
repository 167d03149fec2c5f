import { readFileSync } from 'node:fs';
import path from 'node:path';
import { passedVariables } from '../config/schema.js';
import { parseJobs } from '../config/shards.js';
import { writableFolders } from '../config/writes.js';
import { CountercheckError } from '../lib/errors.js';
import { resolveLinks } from '../lib/files.js';
import type { Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';
import { oneLine } from '../lib/text.js';
import type { SigningKey } from '../receipt/keys.js';
import type { Sandbox, Usage } from '../sandbox/command.js';
import type { Workspace } from '../workspace/copy.js';
import { findDependencies } from '../workspace/dependencies/dependencies.js';
import type { Change } from './change.js';
import { type CommandTools, type Installs } from './install.js';
import { findTaskChecks } from './task-cache.js';
import type { Load } from './load.js';
import { openServices, type Serve } from './services/services.js';
import { installOrShare } from './shared-install.js';

/** Why hiding the key's own file would not keep it from the checks. */
async function findExposure(
  { rules, snapshot }: Change,
  { launcher, workspace: { store } }: CommandTools,
  key: SigningKey,
): Promise<string | null> {
  const { host, repository, sandbox } = launcher;
  if (sandbox.facts.backend === 'none') return 'there is no sandbox. Sign only with one';
  const variable = passedVariables(rules.file).find((name) => host.env[name]?.includes(key.secret));
  if (variable)
    return `pass_env hands on ${variable}, which holds it. Keep the key out of that variable`;
  const { file } = key;
  if (!file) return null;
  const linked = findDependencies(repository.root, rules.file.link, launcher).folders;
  const shared = [
    ...linked.map((folder) => resolveLinks(path.join(repository.root, folder))),
    ...rules.file.check.flatMap((check) => writableFolders(check, launcher)),
  ].find((folder) => isWithin(file, folder));
  if (shared) return `checks are given ${oneLine(shared)}, where it lies. Move the key`;
  const isTracked =
    isWithin(file, repository.root) &&
    (await store.list(snapshot.tree)).has(path.relative(repository.root, file));
  return isTracked || (await store.holdsContent(readFileSync(file)))
    ? 'git holds it, or the change has a copy of it. Make a new key, outside the repository'
    : null;
}

/** The services that run a change's commands. Plans and judges never get these. */
export interface Tools extends CommandTools {
  readonly installs: Installs;
  readonly serve: Serve;
  /** The most that each check has used on the change's own code, by its name. */
  readonly peaks: Map<string, Usage>;
  /** What a run of all of each check's tests needs, as far as that is known, by its name. */
  readonly loads: Map<string, Load>;
  /** The names of the checks in which a task runner may be lent a cache. */
  readonly taskChecks: ReadonlySet<string>;
  /** How many copies may run checks at once, if the user has said. */
  readonly jobs: number | undefined;
}

export function openSandbox(
  { request, rules }: Pick<Change, 'request' | 'rules'>,
  workspace: Workspace,
): Promise<Sandbox> {
  const isNeeded = rules.file.require_sandbox || (request.signingKey && request.sandbox === 'auto');
  return workspace.openSandbox(isNeeded ? 'required' : request.sandbox);
}

/** The values that no output and no receipt may show. */
export function secretsOf({ request, rules }: Change, { env }: Host): string[] {
  const passed = passedVariables(rules.file).flatMap((name) => env[name] ?? []);
  const { secrets = [], signingKey } = request;
  return [...secrets, ...passed, ...(signingKey ? [signingKey.secret] : [])];
}

export async function openTools(change: Change, workspace: Workspace): Promise<Tools> {
  const { request, rules } = change;
  const { host, toolchains, repository, base } = workspace;
  // A bad `writes` is refused now, not after the checks before it have run.
  for (const check of rules.file.check) writableFolders(check, workspace);
  const { signingKey, signal } = request;
  const usual = host.env.COUNTERCHECK_JOBS;
  const jobs = request.jobs ?? (usual ? parseJobs(usual, 'COUNTERCHECK_JOBS') : undefined);
  const sandbox = await openSandbox(change, workspace);
  if (sandbox.facts.unavailable) {
    const message = `running WITHOUT a sandbox. ${sandbox.facts.unavailable}`;
    request.onProgress?.({ kind: 'warning', message });
  }
  const secrets = secretsOf(change, host);
  const hidden = signingKey?.file ? [signingKey.file] : [];
  const launcher = { host, toolchains, repository, base, sandbox, secrets, hidden, signal };
  const exposure = signingKey && (await findExposure(change, { workspace, launcher }, signingKey));
  if (exposure) {
    const message = `Nothing was run, since a check could read the signing key: ${exposure}.`;
    throw new CountercheckError('key_exposed', message);
  }
  const installs = await installOrShare(change, { workspace, launcher });
  const serve = openServices(launcher, workspace.scratch);
  const taskChecks = new Set(sandbox.facts.backend === 'none' ? [] : findTaskChecks(change));
  return {
    workspace,
    launcher,
    installs,
    serve,
    peaks: new Map(),
    loads: new Map(),
    jobs,
    taskChecks,
  };
}
