// A planted bug is a real bug, and so is the base's source under a test that was written for its fix.
// Either runs only where all that it can touch is thrown away. Marks change no behaviour, so they may
// run wherever the change itself did, as long as none is left in a `writes` folder.
import type { Check } from '../config/schema.js';

const ALLOWING_KEY = '"allow_side_effects = true" under [proof]';

export function reachesLastingState({ network, writes }: Check, isSandboxed: boolean): boolean {
  return network || writes.length > 0 || !isSandboxed;
}

/** Without a sandbox, nothing can keep a check out of the real folder. */
export function takesMarks({ writes }: Check, isSandboxed: boolean): boolean {
  return isSandboxed || writes.length === 0;
}

/** Why proof leaves out a check, and how to let it in. */
export function describeReach(check: Check, isSandboxed: boolean): string {
  const name = `check "${check.name}"`;
  if (!takesMarks(check, isSandboxed))
    return `${name} has "writes", so proof needs both a sandbox and ${ALLOWING_KEY}`;
  const reach = !isSandboxed
    ? 'with no sandbox, a bug could harm this machine'
    : `a bug could reach ${check.network ? 'the network' : 'the "writes" folders'} through ${name}`;
  return `${reach}. To take that risk, set ${ALLOWING_KEY} in the base's check file`;
}
