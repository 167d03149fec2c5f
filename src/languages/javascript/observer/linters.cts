import { execFileSync } from 'node:child_process';
import * as path from 'node:path';

/** `noEmit` may stand in a config that another extends, so the compiler itself is asked. */
function emitsNothing(): boolean {
  const args = process.argv.slice(1);
  if (args.includes('--showConfig')) return false;
  if (args.includes('--noEmit')) return true;
  const shown = execFileSync(process.execPath, [...args, '--showConfig'], { stdio: 'pipe' });
  const config = JSON.parse(shown.toString()) as { compilerOptions?: { noEmit?: boolean } };
  return config.compilerOptions?.noEmit === true;
}

/** A package's own programs come first on a script's PATH, so they cannot be given stand-ins. */
export function skipLinter(entry: string): void {
  const linters = process.env.COUNTERCHECK_LINTERS?.split(' ');
  if (!linters || !entry.includes('/node_modules/')) return;
  const name = path.basename(process.argv[1] ?? '').replace(/\.[cm]?js$/, '');
  const onlyChecksTypes = /^(vue-)?ts(c|go)$/.test(name) && emitsNothing();
  if (linters.includes(name) || onlyChecksTypes) process.exit(0);
}
