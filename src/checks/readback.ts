import type { Readback } from '../core/check-file/readback.js';
import type { Launcher } from '../workspace/launch.js';
import type { Inspection } from './inspection.js';

export function runReadbacks(
  readbacks: readonly Readback[],
  launcher: Launcher,
  baseTree: string,
): Promise<Inspection[]> {
  throw new Error(String([readbacks, launcher, baseTree].length));
}
