import { lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { digestOf } from '../lib/digest.js';
import type { Host } from '../lib/host.js';
import { VERSION } from '../lib/version.js';
import { cacheFolder } from '../cache/cache.js';
import { identify } from '../cache/change-times.js';
import { loadRecord, saveRecord } from '../cache/records.js';

// bubblewrap either sets up all that it is asked for or starts nothing. So a passed self-test can
// stand for a while, as long as the program and all that confines this process stay the same.

const GOOD_FOR_MS = 10 * 60_000;

/** Undefined where that cannot be told, or the program is not the system's own. */
function describeSetting(program: string): string | undefined {
  try {
    const real = realpathSync(program);
    if (!real.startsWith('/usr/') || lstatSync(real).uid !== 0) return undefined;
    if (readFileSync(real).toString('latin1', 0, 4) !== '\x7fELF') return undefined;
    return digestOf([
      [VERSION, real, identify(real), process.execPath],
      readFileSync('/proc/sys/kernel/random/boot_id', 'latin1'),
      ['user', 'mnt', 'net', 'pid'].map((kind) => readlinkSync(`/proc/self/ns/${kind}`)),
      readFileSync('/proc/self/status', 'latin1').match(/^(Uid|Cap\w+|NoNewPrivs|Seccomp\w*):.*/gm),
    ]);
  } catch {
    return undefined;
  }
}

/** Runs bubblewrap's self-test, unless it passed a moment ago. Returns what went wrong, or null. */
export async function proveOnce(
  host: Host,
  program: string,
  selfTest: () => Promise<string | null>,
): Promise<string | null> {
  const setting = describeSetting(program);
  if (setting === undefined) return selfTest();
  const file = path.join(cacheFolder(host.cacheDir, 'verified'), setting);
  const age = Date.now() - Number(loadRecord(file));
  if (age >= 0 && age < GOOD_FOR_MS) return null;
  const fault = await selfTest();
  if (fault === null) saveRecord(file, Date.now());
  return fault;
}
