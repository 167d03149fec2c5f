import { posix } from 'node:path';
import { parentFolders } from '../lib/globs.js';
import { fileRulesOf } from './paths.js';

/** The manifests of a file's own package, and the folder of that package with its last slash. */
export function nearestManifests(
  path: string,
  paths: readonly string[],
): { top: string; manifests: string[] } | undefined {
  const name = fileRulesOf(path)?.packageManifest;
  const all = paths.filter((it) => name?.test(posix.basename(it)));
  const tops = ['', ...parentFolders(path).map((folder) => `${folder}/`)];
  return tops
    .map((top) => ({ top, manifests: all.filter((it) => it === top + posix.basename(it)) }))
    .findLast(({ manifests }) => manifests.length > 0);
}
