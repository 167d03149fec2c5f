import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { compareLedgers } from '../../src/model/comparison.js';
import { buildLedger, idsOf } from '../../src/model/ledger.js';
import { readObserverReport } from '../../src/runners/read-report.js';

const OUTCOMES = { '+': 'passed', '-': 'failed', '~': 'skipped' };

/** `+a -b ~c` is a report in which a passed, b failed and c was skipped. */
function report(text: string, runner = 'pytest') {
  const tests = text
    .split(' ')
    .filter(Boolean)
    .map((word) => ({ id: word.slice(1), outcome: OUTCOMES[word[0]], file: 't.py' }));
  return { runner, tests, errors: [], stoppedEarly: false, problem: null };
}

const outcomes = (ledger) =>
  Object.fromEntries([...ledger.tests].map(([id, { outcome }]) => [id, outcome]));

function compare(base: string, later: string, { unstable = [], editable = false } = {}) {
  const [before, after] = [base, later].map((text) => buildLedger([report(text)], false));
  const found = compareLedgers(before, after, {
    unstable: new Set(unstable),
    isEditable: () => editable,
  });
  return Object.fromEntries(
    Object.entries(found).flatMap(([name, tests]) =>
      tests.length ? [[name, idsOf(tests).join(' ')]] : [],
    ),
  );
}

describe('a ledger', () => {
  test('numbers tests that share an id, whatever their order', () => {
    for (const text of ['+a -a', '-a +a']) {
      expect(outcomes(buildLedger([report(text)], false))).toEqual({
        a: 'passed',
        'a #2': 'failed',
      });
    }
  });

  test('takes a pass on a second start as a retry only if the command passed', () => {
    for (const reports of [[report('-a'), report('+a')], [report('-a +a', 'junit')]]) {
      expect(outcomes(buildLedger(reports, true))).toEqual({ a: 'passed' });
      expect(outcomes(buildLedger(reports, false))).toEqual({ a: 'failed' });
    }
  });

  test('does not let a later skip hide a failure', () => {
    expect(outcomes(buildLedger([report('-a'), report('~a')], true))).toEqual({ a: 'failed' });
  });
});

describe('comparing with the base', () => {
  test('sorts every test', () => {
    expect(compare('-a +b -c +d -e ~f +g', '+a -b -c ~d +g +h')).toEqual({
      fixed: 'a',
      broken: 'b',
      stillFailing: 'c',
      skipped: 'd',
      gone: 'e',
      appeared: 'h',
    });
  });

  test('matches passing tests whose numbers vary', () => {
    expect(compare('+t[12] +t[0x7fab12cd34]', '+t[98] +t[0x7f00aa11bb]')).toEqual({});
  });

  test('matches a failing test by count only if its id is proved to vary', () => {
    expect(compare('-t[12]', '+t[98]')).toEqual({ gone: 't[12]', appeared: 't[98]' });
    expect(compare('-t[x]', '+t[y]', { unstable: ['t[x]'] })).toEqual({ fixed: 't[y]' });
    expect(compare('-t[w] +t[x]', '+t[y] -t[z]', { unstable: ['t[w]', 't[x]'] })).toEqual({
      stillFailing: 't[z]',
    });
  });

  test('lets a passing test in an editable file be renamed, but not a failing one', () => {
    expect(compare('+a -b', '+c +d', { editable: true })).toMatchObject({
      replaced: 'a',
      gone: 'b',
    });
    expect(compare('+a', '~c', { editable: true })).toMatchObject({ gone: 'a' });
  });
});

describe("an observer's report", () => {
  const lines = (...events: object[]) =>
    events.map((event) => `${JSON.stringify(event)}\n`).join('');
  const [start, passed] = [
    { event: 'start', runner: 'jest' },
    { event: 'test', id: 'é', outcome: 'passed' },
  ];
  const whole = Buffer.from(
    lines(start, passed, { event: 'error', id: 'b' }, { event: 'end', tests: 1 }),
  );

  test('is read whole', () => {
    expect(readObserverReport(whole)).toMatchObject({
      runner: 'jest',
      tests: [{ id: 'é' }],
      errors: [{ id: 'b' }],
      problem: null,
    });
  });

  test('has a problem wherever it is cut', () => {
    for (let end = 0; end < whole.length; end++) {
      expect(readObserverReport(whole.subarray(0, end)).problem).toContain('cut off');
    }
  });

  test.each([
    lines(passed, { event: 'end', tests: 1 }),
    lines(start, passed, passed, { event: 'end', tests: 1 }),
    lines(start, { event: 'end', tests: 0 }, passed),
    lines(start, start),
  ])('forgery %# has a problem', (text) => {
    expect(readObserverReport(Buffer.from(text)).problem).toContain('not as its observer writes');
  });

  test('with any bytes added has a problem, and is no crash', () => {
    fc.assert(
      fc.property(fc.uint8Array({ minLength: 1 }), (bytes) => {
        expect(readObserverReport(Buffer.concat([whole, bytes])).problem).not.toBeNull();
      }),
      { seed: 5 },
    );
  });
});
