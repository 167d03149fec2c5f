import { CountercheckError } from '../../lib/errors.js';
import type { Host } from '../../lib/host.js';
import { isWithin } from '../../lib/paths.js';
import { ObjectStore } from '../../git/object-store.js';
import { openRepository, resolveBase } from '../../git/repository.js';
import type { Sandbox, SandboxMode } from '../../sandbox/command.js';
import { openSandbox, requireSandbox } from '../../sandbox/open.js';
import { resolveLinks } from '../../lib/files.js';
import { withScratch } from '../../cache/scratch.js';
import type { Workspace } from '../../workspace/copy.js';
import { WarmCopies } from '../../workspace/warm/copies.js';
import type { VerifyRequest } from './request.js';

const opened = new WeakMap<ObjectStore, Promise<Sandbox>>();

/** The self-test runs once in a run. */
export async function sandboxOf(
  { host, store, scratch }: Workspace,
  mode: SandboxMode,
): Promise<Sandbox> {
  if (mode === 'none') return openSandbox(mode, host, scratch);
  const sandbox = opened.get(store) ?? openSandbox('auto', host, scratch);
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
  if (isWithin(resolveLinks(host.cacheDir), repository.root)) {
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
