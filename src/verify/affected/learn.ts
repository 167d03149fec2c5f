// Keeps the records up to date with what a run showed.
import type { Change } from '../../execute/change.js';
import { byCheck, type CheckEvidence, type Evidence } from '../../execute/evidence.js';
import { type CheckRun, failuresOf } from '../../execute/job.js';
import { counts, type Finding } from '../../findings/finding.js';
import { digestOf } from '../../lib/digest.js';
import { idsOf } from '../../model/test-report.js';
import { judgeCanaries } from '../canary/plant.js';
import { judgeStages } from '../conclude/findings.js';
import { notRun } from '../conclude/summary.js';
import type { RanPart } from './narrowed.js';
import { isIn, join, only } from './partial-runs.js';
import { joinReads, type Reads } from './reads.js';
import type { Records, Trace } from './record.js';

/** Whether a run failed only as the base's whole run did. */
export function failsAsBefore(run: CheckRun, redOnBase: Trace['redOnBase']): boolean {
  const failures = idsOf(failuresOf(run));
  if (failures.length === 0) return run.result.passed || redOnBase?.length === 0;
  return failures.every((id) => redOnBase?.includes(id));
}

function findRedOnBase({ baseline }: CheckEvidence): Trace['redOnBase'] {
  const failures = idsOf(failuresOf(baseline?.run));
  return baseline?.run.result.passed === false || failures.length > 0 ? failures : undefined;
}

/** Whether anything was found against the change, other than the base's own failures. */
function hasFault(evidence: Evidence, found: readonly Finding[]): boolean {
  const isOld = ({ code, check }: Finding): boolean =>
    code === 'check_failed' &&
    byCheck(evidence).some(
      (each) =>
        each.check.name === check &&
        [each.locked, each.submitted].every(
          (run) => !run || failsAsBefore(run, findRedOnBase(each)),
        ),
    );
  return !found.every(isOld);
}

function findRed(each: CheckEvidence, found: readonly Finding[]): Trace['red'] {
  if (!found.some(({ check }) => check === each.check.name)) return [];
  const tests = [...failuresOf(each.locked), ...failuresOf(each.submitted), ...notRun(each)];
  const files = new Set(tests.map(({ file }) => file ?? ''));
  return files.size === 0 || files.has('') ? 'all' : [...files];
}

/** A run that broke off, or skipped cached tasks, has not read all that it would have. */
const isWhole = ({ result, observed, leftOut }: CheckRun): boolean =>
  !leftOut && (result.passed || observed.status === 'complete');

export interface Lesson {
  readonly change: Change;
  readonly evidence: Evidence;
  readonly records: Records;
  /** By the name of the check. */
  readonly reads: ReadonlyMap<string, Reads | undefined>;
}

export async function learnFromWhole({ change, evidence, records, reads }: Lesson): Promise<void> {
  // Only a whole run plants a canary, so the next one must be whole too.
  const isRigged = judgeCanaries(evidence).some(counts);
  const found = judgeStages(change, { ...evidence, proof: null }).filter(counts);
  const settled = hasFault(evidence, found) ? [] : change.snapshot.changes.map(digestOf);
  const place = reads.size > 0 ? await records.saveTree() : undefined;
  for (const each of byCheck(evidence)) {
    const { check, submitted: run } = each;
    const [own, earlier] = [reads.get(check.name), records.of(check)];
    const [red, redOnBase] = [findRed(each, found), findRedOnBase(each)];
    const durationMs = run.result.duration_ms / run.result.attempts;
    if (isRigged) records.save(check, { durationMs });
    else if (isWhole(run) && reads.has(check.name)) {
      const trace = place && own && { ...place, reads: own, run, settled, red, redOnBase };
      records.save(check, { durationMs, trace });
    } else {
      // An older trace still holds for its own tree.
      const trace = earlier?.trace && { ...earlier.trace, red };
      const atLeast = isWhole(run) ? 0 : (earlier?.durationMs ?? 0);
      records.save(check, { durationMs: Math.max(durationMs, atLeast), trace });
    }
  }
}

/** Once all that the edits reach has passed, each record holds for the new tree too. */
export async function learnFromParts(
  lesson: Lesson,
  parts: readonly RanPart[],
  hasStopped: boolean,
): Promise<void> {
  const { change, evidence, records, reads } = lesson;
  if (parts.length === 0) return;
  const found = judgeStages(change, evidence).filter(counts);
  const isLearnt = ({ check, run }: RanPart): boolean => !!reads.get(check.name) && isWhole(run);
  const place = hasStopped ? undefined : await records.saveTree();
  const settled = change.snapshot.changes.map(digestOf);
  for (const check of change.plan.checks) {
    const record = records.of(check);
    if (!record?.trace || !(await records.known(check))) continue;
    const { durationMs, trace } = record;
    const part = parts.find((it) => it.check === check);
    const each = byCheck(evidence).find((it) => it.check.name === check.name);
    const old = { ...trace, red: each ? findRed(each, found) : trace.red };
    if (!place || (part && !isLearnt(part))) {
      records.save(check, { durationMs, trace: old });
      continue;
    }
    const rest = part?.files && only(trace.run, (test) => !isIn(part, test));
    const run = rest ? join(rest, part.run) : (part?.run ?? trace.run);
    const own = reads.get(check.name);
    const fresh = {
      ...old,
      ...place,
      reads: own ? joinReads(trace.reads, own) : trace.reads,
      run,
      settled,
    };
    records.save(
      check,
      hasFault(evidence, found)
        ? { durationMs, trace: old, ifAccepted: { ...fresh, red: [] } }
        : { durationMs, trace: fresh },
    );
  }
}
