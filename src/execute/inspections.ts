import type { Inspection } from '../checks/result.js';
import { runReadbacks } from '../checks/readback/check.js';
import { checkCoverageAndForbid } from '../checks/scan/scan.js';
import type { Change } from './change.js';
import type { Tools } from './tools.js';

/** Reads the change as it is, before any command runs. */
export async function scanChange(change: Change, tools: Tools): Promise<Inspection[]> {
  const { plan, request, rules, snapshot } = change;
  const { forbid, coverage } = rules.file;
  if (forbid.length + coverage.length === 0) return [];
  request.onProgress?.({ kind: 'step', message: 'scanning files' });
  const { secrets, signal } = tools.launcher;
  const { store } = tools.workspace;
  return checkCoverageAndForbid(
    { forbid, coverage },
    { store, snapshot, rulesTree: plan.baseline, secrets, signal },
  );
}

export async function readBack(change: Change, tools: Tools): Promise<Inspection[]> {
  const { readback } = change.rules.file;
  if (readback.length === 0) return [];
  change.request.onProgress?.({ kind: 'step', message: 'reading back' });
  return runReadbacks(readback, tools.launcher, tools.workspace, change.plan.baseline);
}
