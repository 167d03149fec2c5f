import { passedVariables } from '../config/schema.js';
import type { Host } from '../lib/host.js';
import type { Sandbox, Usage } from '../sandbox/command.js';
import type { Workspace } from '../workspace/copy.js';
import { writableFolders } from '../workspace/launch.js';
import type { Change } from './change.js';
import { type CommandTools, install, type Installs } from './install.js';
import { assertKeyIsOutOfReach } from './key-guard.js';

/** The services that run a change's commands. Plans and judges never get these. */
export interface Tools extends CommandTools {
  readonly installs: Installs;
  /** The most that each check has used on the change's own code, by its name. */
  readonly peaks: Map<string, Usage>;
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
  const { signingKey } = request;
  const sandbox = await openSandbox(change, workspace);
  if (sandbox.facts.unavailable) {
    const message = `running WITHOUT a sandbox. ${sandbox.facts.unavailable}`;
    request.onProgress?.({ kind: 'warning', message });
  }
  const secrets = secretsOf(change, host);
  const hidden = signingKey?.file ? [signingKey.file] : [];
  const launcher = {
    host,
    toolchains,
    repository,
    base,
    sandbox,
    secrets,
    hidden,
    signal: request.signal,
  };
  if (signingKey) await assertKeyIsOutOfReach(change, { workspace, launcher }, signingKey);
  const installs = await install(change, { workspace, launcher });
  return { workspace, launcher, installs, peaks: new Map() };
}
