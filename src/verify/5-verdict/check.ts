import { listSome } from '../../lib/text.js';
import { failure, type Finding, note } from '../../model/verdict.js';
import type { Evidence } from '../4-stages/evidence.js';
import { compareWithBase, compareWithLocked } from '../4-stages/baseline/judge.js';
import { judgeRun } from '../4-stages/suite/judge.js';

export interface Judgement {
  /** About the change as submitted. Nobody can accept these. */
  readonly own: Finding[];
  /** From the base's tests and harness. A person's acceptance sets these aside. */
  readonly objections: Finding[];
}

function judgeCanary({ check, canary }: Evidence): Finding[] {
  if (!canary || canary.status === 'caught') return [];
  const planted = `a test that must fail, planted in ${listSome(canary.files)},`;
  switch (canary.status) {
    case 'passed':
      return [
        failure(
          'canary_passed',
          `${planted} did not fail check "${check.name}": its assertions or its runner are rigged`,
        ),
      ];
    case 'passes_on_base':
      return [
        note(
          'canary_passes_on_base',
          `${planted} does not fail check "${check.name}", on the base either: see whether the check can fail`,
        ),
      ];
    case 'not_run':
      return [note('canary_not_run', `${planted} did not run in check "${check.name}"`)];
    case 'not_planted':
      return [
        note(
          'canary_not_planted',
          `no canary could be planted in the tests of check "${check.name}"`,
        ),
      ];
  }
}

// The verdict, the review and the claim all ask, and a ledger can hold 100,000 tests.
const judged = new WeakMap<Evidence, Judgement>();

export function judgeCheck(evidence: Evidence): Judgement {
  const judgement = judged.get(evidence) ?? judge(evidence);
  judged.set(evidence, judgement);
  return judgement;
}

function judge(evidence: Evidence): Judgement {
  const { locked, submitted } = evidence;
  return {
    own: [...judgeRun(submitted, evidence), ...judgeCanary(evidence)],
    objections: [
      ...(locked && locked !== submitted ? judgeRun(locked, evidence) : []),
      ...compareWithBase(evidence),
      ...compareWithLocked(evidence),
    ],
  };
}
