import { ObjectStore } from '../git/object-store.js';
import { openRepository, resolveBase } from '../git/repository.js';
import { TOOLCHAINS } from '../languages/table.js';
import { type ScratchOptions, withScratch } from '../lib/cache/cache.js';
import { CountercheckError } from '../lib/errors.js';
import { resolveLinks } from '../lib/files.js';
import type { Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';
import type { Sandbox } from '../sandbox/command.js';
import { openSandbox, requireSandbox } from '../sandbox/open.js';
import { stopParsingOn } from '../syntax/parse.js';
import type { Workspace } from '../workspace/copy.js';
import { WarmCopies } from '../workspace/warm/copies.js';
import type { VerifyRequest } from './request.js';

/** Opens a run's workspace. This is where the layers below the languages are handed their toolchains. */
export async function withWorkspace<T>(
  { repo, base: baseRef, signal }: Pick<VerifyRequest, 'repo' | 'base' | 'signal'>,
  host: Host,
  work: (workspace: Workspace) => Promise<T>,
  options?: ScratchOptions,
): Promise<T> {
  const repository = await openRepository(repo, host.env);
  const base = await resolveBase(repository, baseRef);
  if (isWithin(resolveLinks(host.cacheDir), repository.root)) {
    throw new CountercheckError(
      'cache_in_repository',
      `The cache folder ${host.cacheDir} is inside the repository, where a copy would see the checkout's files above it. Set COUNTERCHECK_CACHE_DIR to a folder outside.`,
    );
  }
  const workIn = async (scratch: string): Promise<T> => {
    const store = new ObjectStore(`${scratch}/store`, repository, host.env);
    const copies = new WarmCopies(host.copiesDir, repository.root, scratch);
    // The self-test runs once, however often the sandbox is asked for.
    let tested: Promise<Sandbox> | undefined;
    const test = (): Promise<Sandbox> => (tested ??= openSandbox('auto', host, scratch));
    const workspace: Workspace = {
      host,
      toolchains: TOOLCHAINS,
      repository,
      base,
      store,
      scratch,
      copies,
      fingerprints: new Map(),
      trash: [],
      async openSandbox(mode) {
        if (mode === 'none') return openSandbox(mode, host, scratch);
        return mode === 'required' ? requireSandbox(await test()) : test();
      },
      warmUp(mode) {
        if (mode !== 'none') test().catch(() => undefined);
        copies.warmUp();
      },
    };
    try {
      return await stopParsingOn(signal, () => work(workspace));
    } finally {
      await Promise.allSettled([copies.close(), store.close(), tested]);
    }
  };
  return withScratch(host, workIn, options);
}
