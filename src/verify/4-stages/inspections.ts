import { checkCoverageAndForbid } from '../../checks/scan/scan.js';
import type { Inspection } from '../../checks/inspection.js';
import { runReadbacks } from '../../checks/readback/check.js';
import type { Run } from '../context/run.js';

/** Reads the change as it is, before any command runs. */
export async function scanChange({
  launcher,
  plan,
  request,
  rules,
  snapshot,
}: Run): Promise<Inspection[]> {
  const { forbid, coverage } = rules.file;
  if (forbid.length + coverage.length === 0) return [];
  request.onProgress?.({ kind: 'step', message: 'scanning files' });
  const { store, secrets, signal } = launcher;
  return checkCoverageAndForbid(
    { forbid, coverage },
    { store, snapshot, rulesTree: plan.baseline, secrets, signal },
  );
}

export async function readBack({ launcher, plan, request, rules }: Run): Promise<Inspection[]> {
  const { readback } = rules.file;
  if (readback.length === 0) return [];
  request.onProgress?.({ kind: 'step', message: 'reading back' });
  return runReadbacks(readback, launcher, plan.baseline);
}
