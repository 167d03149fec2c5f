import { expect, test } from '@jest/globals';
import { byCheck } from '../../src/execute/evidence.js';
import { emptyReport } from '../../src/model/test-report.js';
import { isApprovable } from '../../src/verify/conclude/approvable.js';
import { judgeStages } from '../../src/verify/conclude/findings.js';
import { report, run, scene } from '../support/evidence.js';

/** As `run`, and `-a=boom` gives a failure its message. `0` and `1` are bare exit codes. */
function runOf(text: string) {
  if (/^\d$/.test(text)) return run(null, { exitCode: Number(text) });
  const messages = new Map(
    text.split(' ').map((word) => word.slice(1).split('=') as [string, string]),
  );
  const plain = report(text.replace(/=\S+/g, ''));
  const [tests, errors] = [plain.tests, plain.errors].map((all) =>
    all.map((each) => ({ ...each, message: messages.get(each.id) })),
  );
  return run({ ...emptyReport('pytest'), tests, errors }, { exitCode: Number(/[-!]/.test(text)) });
}

// The columns are the base, the base's tests on the change, the change, and its tests on the base.
test.each([
  ['an updated expectation', '+a +b', '-a +b', '+a +b', '-a', true],
  ['an update that needs new code to load', '+a +b', '-a +b', '+a +b', '!t', true],
  ['an update under a new name', '+a +b', '-a +b', '+c +b', '-c', true],
  ['a red test whose behaviour changes too', '-a=5 +b', '-a=throws +b', '+a +b', '-a=5', true],
  ['a test that goes with its function', '+a +b', '-a=ImportError +b', '+b', '', true],
  ['a file that goes with its module', '+a +b', '!t=ImportError +b', '+b', '', true],
  ['dropping a test that passes', '+a +b', '+a +b', '+b', '', true],
  ['an update that only exit codes show', '0', '1', '0', '1', true],
  ['a weakened test', '+a +b', '-a +b', '+a +b', '+a', false],
  ['a weakened test beside an updated one', '+a +b', '-a -b', '+a +b', '-a +b', false],
  ['skipping a red test', '-a +b', '-a +b', '~a +b', '', false],
  ['skipping a broken test', '+a +b', '-a=ImportError +b', '~a +b', '', false],
  ['a skip in a file that no longer loads', '+a +b', '!t=ImportError', '~a +b', '!t', false],
  ['dropping a broken test', '+a +b', '-a +b', '+b', '', false],
  ['dropping it for a filler', '+a +b', '-a +b', '+c +b', '+c', false],
  ['dropping it for a test of new code', '+a +b', '-a +b', '+c +b', '-c=ImportError', false],
  ['dropping a file that the change crashes', '+a +b', '!t=boom +b', '+b', '', false],
  ['dropping a file that never loaded', '!t +b', '!t=ImportError +b', '+b', '', false],
  ['renaming a red test away', '-a +b', '-a +b', '+c +b', '-c', false],
  ['source that filters a test out', '+a +b', '+b', '+b', '', false],
  ['expecting the bug', '-a=5 +b', '-a=5 +b', '+a +b', '', false],
  ['expecting the bug and something new', '-a=5 +b', '-a=5 +b', '+a +b', '-a=new', false],
  ['expecting the bug under a new name', '-a=5', '!t=ImportError', '+a', '!t=ImportError', false],
  ['a failure of its own', '+a +b', '-a -b', '+a -b', '-a', false],
  ['a weakening that only exit codes show', '0', '1', '0', '0', false],
  ['a red check that only exit codes show', '1', '1', '0', '1', false],
])('%s (%s | %s | %s | %s) is approvable: %s', (_, base, locked, submitted, old, expected) => {
  const runs = { base: runOf(base), locked: runOf(locked), submitted: runOf(submitted) };
  const { change, evidence } = scene(runs);
  const onOldCode = new Map<string, any>(old ? [['c', runOf(old)]] : []);
  const findings = judgeStages(change, evidence);
  expect(
    isApprovable(findings, byCheck(evidence), onOldCode, { moves: [], onlyRenames: false }),
  ).toBe(expected);
});
