import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { CountercheckError } from '../lib/errors.js';

export function isPartialClone(gitFolder: string): boolean {
  const packs = path.join(gitFolder, 'objects/pack');
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith('.promisor'));
}

/** Fetching would start whatever program the clone's settings name, so it is left to the user. */
export function notFetched(base = 'BASE', folder = '.'): CountercheckError {
  const git = folder === '.' ? 'git' : `git -C ${folder}`;
  return new CountercheckError(
    'partial_clone',
    `This partial clone has not fetched all the files of the base. Run \`${git} diff --stat ${base}\`, which fetches them, or in a workflow remove \`filter\` from actions/checkout.`,
  );
}
