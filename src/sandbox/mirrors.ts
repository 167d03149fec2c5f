import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../lib/host.js';
import { decodeText } from '../lib/text.js';
import { vacate } from './paths.js';

const PIP = { header: '[global]\n', setting: /^(extra-)?index[-_]url *=/ };

/**
 * Config files that checks cannot read because they may hold tokens, but that also name mirrors.
 */
const CONFIG_FILES = [
  { name: '.npmrc', header: '', setting: /^(@[\w.-]+:)?registry *=/ },
  { name: '.config/pip/pip.conf', ...PIP },
  { name: '.pip/pip.conf', ...PIP },
];

/** In a URL, a password comes before an `@`, and a token may be in the query. */
export function mayHoldCredentials(address: string): boolean {
  return /[@?]/.test(address);
}

/** Gives the private home the user's package mirrors, without the tokens that are kept beside them. */
export function copyMirrorSettings(host: Host, home: string): void {
  for (const { name, header, setting } of CONFIG_FILES) {
    const kept = new Map<string, string>();
    for (const line of readLines(path.join(host.home, name))) {
      const key = setting.exec(line)?.[0];
      if (key && !mayHoldCredentials(line.slice(key.length))) kept.set(key, `${line}\n`);
    }
    // An existing file is kept, since an earlier check may have written it with `npm config set`.
    if (kept.size === 0 || existsSync(path.join(home, name))) continue;
    writeFileSync(vacate(home, name), header + [...kept.values()].join(''), { flag: 'wx' });
  }
}

function readLines(file: string): string[] {
  try {
    return decodeText(readFileSync(file)).split(/\r?\n/);
  } catch {
    return [];
  }
}
