import * as path from 'node:path';

/** A package's own programs come first on a script's PATH, so they cannot be given stand-ins. */
export function skipLinter(entry: string): void {
  const linters = process.env.COUNTERCHECK_LINTERS?.split(' ');
  if (!linters || !entry.includes('/node_modules/')) return;
  const name = path.basename(process.argv[1] ?? '').replace(/\.[cm]?js$/, '');
  const onlyChecksTypes = /^(vue-)?ts(c|go)$/.test(name) && process.argv.includes('--noEmit');
  if (linters.includes(name) || onlyChecksTypes) process.exit(0);
}
