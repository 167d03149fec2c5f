import { existsSync } from 'node:fs';
import path from 'node:path';
import { CountercheckError } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import type { Repository } from './repository.js';
import { splitFields } from './run.js';

/**
 * The user's settings that decide which files count, how their lines end and where their modes come
 * from. None starts a program.
 */
export interface WorkTreeRules {
  /** As `GIT_CONFIG_PARAMETERS` takes them. */
  readonly parameters: string;
  readonly excludeFiles: readonly string[];
  /** Whether git takes executable bits, and symlinks, from the disk. */
  readonly hasFileModes: boolean;
  readonly hasSymlinks: boolean;
}

export async function readWorkTreeRules(
  repository: Repository,
  host: Host,
): Promise<WorkTreeRules> {
  const keys = '^core\\.(autocrlf|excludesfile|filemode|ignorecase|sparsecheckout|symlinks)$';
  const { stdout } = await repository.git.attempt(['config', '-z', '--get-regexp', keys]);
  const settings = new Map(
    splitFields(stdout).map((entry) => {
      const [key = '', value = 'true'] = entry.split('\n');
      return [key.slice('core.'.length), value];
    }),
  );
  const isOn = (key: string): boolean => /^(true|yes|on|1|input)$/i.test(settings.get(key) ?? '');
  if (isOn('sparsecheckout')) {
    throw new CountercheckError(
      'sparse_checkout',
      'This is a sparse checkout, where a deleted file cannot be told from one that was never there. Run `git sparse-checkout disable`, or verify in a full clone.',
    );
  }
  const foldsCase = host.platform === 'darwin' && isOn('ignorecase');
  const configHome = host.env.XDG_CONFIG_HOME || path.join(host.home, '.config');
  const personal =
    settings.get('excludesfile')?.replace(/^~(?=\/)/, host.home) ?? `${configHome}/git/ignore`;
  const core = {
    autocrlf: isOn('autocrlf') ? 'input' : false,
    ignorecase: foldsCase,
    filemode: !settings.has('filemode') || isOn('filemode'),
    symlinks: !settings.has('symlinks') || isOn('symlinks'),
  };
  return {
    parameters: Object.entries(core)
      .map(([key, value]) => `'core.${key}=${String(value)}'`)
      .join(' '),
    hasFileModes: core.filemode,
    hasSymlinks: core.symlinks,
    excludeFiles: [personal, path.join(repository.commonDir, 'info/exclude')]
      .filter((file) => file !== '')
      .map((file) => path.resolve(repository.root, file))
      .filter((file) => existsSync(file)),
  };
}
