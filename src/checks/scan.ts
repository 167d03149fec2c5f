import type { Coverage, Forbid } from '../core/check-file/scans.js';
import type { ObjectStore } from '../git/object-store.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Inspection } from './inspection.js';

export function checkCoverageAndForbid(
  rules: { forbid: readonly Forbid[]; coverage: readonly Coverage[] },
  source: { store: ObjectStore; snapshot: Snapshot; rulesTree: string },
): Promise<Inspection[]> {
  throw new Error(String([rules, source].length));
}
