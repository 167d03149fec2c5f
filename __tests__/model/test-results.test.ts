import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { compareResults } from '../../src/model/comparison.js';
import { collectResults, findRetried, testsOf } from '../../src/model/test-results.js';
import { describeResult } from '../../src/model/run-result.js';
import { idsOf } from '../../src/model/test-report.js';
import { readObserverReport } from '../../src/languages/shared/read-report.js';
import { report } from '../support/evidence.js';

const outcomes = (testResults) =>
  Object.fromEntries([...testResults.tests].map(([id, { outcome }]) => [id, outcome]));

/** Each start of the runner is set off by "|". */
const resultsOf = (text: string, commandPassed: boolean, runner = 'pytest') =>
  collectResults(
    text.split('|').map((start) => report(start, { runner })),
    commandPassed,
  );

function compare(base: string, later: string, { unstable = [], editable = false } = {}) {
  const [before, after] = [base, later].map((text) => resultsOf(text, false));
  const found = compareResults(before, after, {
    unstable: new Set(unstable),
    isEditable: () => editable,
  });
  return Object.fromEntries(
    Object.entries(found).flatMap(([name, tests]) =>
      tests.length ? [[name, idsOf(tests).join(' ')]] : [],
    ),
  );
}

describe('test results', () => {
  test('numbers tests that share an id, whatever their order', () => {
    for (const text of ['+a -a', '-a +a']) {
      expect(outcomes(collectResults([report(text)], false))).toEqual({
        a: 'passed',
        'a #2': 'failed',
      });
    }
  });

  test('keeps the failure of an earlier repeat run', () => {
    expect(outcomes(resultsOf('-a +b | +a +b', true))).toEqual({ a: 'failed', b: 'passed' });
  });

  test('takes a start that ran only what failed for a retry, if the command passed', () => {
    expect(outcomes(resultsOf('-a +b | +a', true)).a).toBe('passed');
    expect(outcomes(resultsOf('-a +b | +a', false)).a).toBe('failed');
  });

  test('takes a whole second start for a retry only if it does not come unprompted', () => {
    const twice = resultsOf('-a | +a', true);
    expect(findRetried(testsOf(twice), resultsOf('-a', true))).toMatchObject([
      { id: 'a', outcome: 'passed' },
    ]);
    expect(findRetried(testsOf(twice), resultsOf('-a | +a', true))).toEqual([]);
  });

  test.each([
    ['+a +a ~a', true, ['passed', 'passed', 'skipped']],
    ['-a +a', false, ['passed', 'failed']],
    ['+a -a', true, ['passed', 'failed']],
    ['-a -a +a', true, ['passed']],
    ['-a -a -a', false, ['failed']],
  ])('reads the JUnit cases %s, under a pass: %s, as %j', (cases, commandPassed, expected) => {
    expect(Object.values(outcomes(resultsOf(cases, commandPassed, 'junit')))).toEqual(expected);
  });

  test('never loses a case or a failure of a command that failed', () => {
    const words = fc.array(fc.constantFrom('+a', '-a', '~a', '+b', '-b'), { maxLength: 12 });
    const property = fc.property(words, (tests) => {
      const listed = Object.values(outcomes(resultsOf(tests.join(' '), false)));
      expect(listed.sort()).toEqual(
        report(tests.join(' '))
          .tests.map((t) => t.outcome)
          .sort(),
      );
    });
    fc.assert(property, { seed: 3 });
  });

  test('does not let a later skip hide a failure', () => {
    expect(outcomes(collectResults([report('-a'), report('~a')], true))).toEqual({ a: 'failed' });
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

  test('misses a repeat run that is skipped or no longer runs', () => {
    expect(compare('-a | +a', '~a | +a')).toEqual({ skipped: 'a' });
    expect(compare('+a | +a', '+a')).toEqual({ gone: 'a' });
  });

  test("does not miss the base's retries of a red test", () => {
    expect(compare('-a +b | -a +b', '+a +b')).toEqual({ fixed: 'a' });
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

describe('a run', () => {
  const ending = { exitCode: 1, timedOut: false, endsWithTests: true };

  test('is complete when a failing runner is its last step', () => {
    expect(describeResult([report('-a')], ending).status).toBe('complete');
  });

  test.each([
    ['timed_out', report('+a'), { exitCode: null, timedOut: true }],
    ['killed', report('+a'), { exitCode: 137 }],
    ['report_unreadable', report('+a', { problem: 'is cut off' }), {}],
    ['stopped_at_failure', report('-a', { stoppedEarly: true }), {}],
    ['stopped_at_failure', report('-a'), { endsWithTests: false }],
    ['did_not_load', report('+a !b'), {}],
  ])('is partial when it %s', (why, seen, more) => {
    expect(describeResult([seen], { ...ending, ...more })).toMatchObject({
      status: 'partial',
      why,
    });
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

describe('parameterised cases that are named without their method', () => {
  const run = (text: string, commandPassed: boolean) => {
    const { tests, ...rest } = report(text, { runner: 'gradle' });
    const named = tests.map((each) => ({ ...each, id: each.id.replace(/^a$/, 'Round.[1] 17') }));
    const results = collectResults([{ ...rest, tests: named, classes: new Map() }], commandPassed);
    return testsOf(results, (each) => each.outcome === 'failed' && !each.mayBeAttempt);
  };

  test('are different tests, so that a failure that is filtered out was a real one', () => {
    expect(idsOf(run('-a +a', false))).toEqual(['Round.[1] 17 #2']);
  });

  test('may be attempts where the runner is seen to retry', () => {
    expect(idsOf(run('-a +a', true))).toEqual([]);
    expect(idsOf(run('-a -b +a -b', false))).toEqual(['b']);
  });
});
