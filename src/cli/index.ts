#!/usr/bin/env node
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { sha256 } from '../lib/digest.js';
import { describeHost } from '../lib/describe-host.js';
import { cacheFolder, OWN_FOLDER } from '../cache/cache.js';
import { identify } from '../cache/change-times.js';
import { loadChecked, saveChecked } from '../cache/records.js';

// Starts main.js with the code that V8 compiled for it last time, which saves a quarter of a small run.

const MAIN = fileURLToPath(new URL('main.js', import.meta.url));
const QUICK_COMMANDS = ['verify', 'hook'];

/** Gives the file for the compiled code, once a run has made a cache of the user's own. */
function findCodeFile(): string | undefined {
  try {
    const { cacheDir, uid } = describeHost(process.env);
    if (!QUICK_COMMANDS.includes(process.argv[2] ?? '')) return undefined;
    if (!existsSync(path.join(cacheDir, OWN_FOLDER, 'runs'))) return undefined;
    const folder = cacheFolder(cacheDir, 'code');
    const { uid: owner, mode } = statSync(folder);
    if (owner !== uid || mode & 0o022) return undefined;
    const hook = process.argv[2] === 'hook' ? process.argv[3] : '';
    return path.join(
      folder,
      sha256([MAIN, identify(MAIN), process.version, hook].join()).slice(0, 32),
    );
  } catch {
    // The command itself says what is wrong with the machine or the cache.
    return undefined;
  }
}

const codeFile = findCodeFile();
const cachedData = codeFile === undefined ? undefined : loadChecked(codeFile);
// The bundle is ASCII, and Latin-1 is the quickest to read.
const source = `(function (require, __filename) {${readFileSync(MAIN, 'latin1')}\n})`;
const script = new Script(source, { filename: MAIN, cachedData });
if (!cachedData || script.cachedDataRejected) {
  process.on('exit', () => {
    const file = findCodeFile();
    try {
      if (file) saveChecked(file, script.createCachedData());
    } catch {
      // A full disk costs the next run some time, and no more.
    }
  });
}
(script.runInThisContext() as (require: unknown, filename: string) => void)(
  createRequire(MAIN),
  MAIN,
);
