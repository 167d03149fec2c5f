import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readJUnit } from '../../src/languages/shared/junit.js';

const SEEDED = { seed: 7, numRuns: 200 };
const read = (xml: string, root?: string) => readJUnit(Buffer.from(xml), root);
const suite = (cases: string) => `<testsuite name="s" tests="99">${cases}</testsuite>`;
const outcomes = (cases: string) => read(suite(cases)).tests.map((test) => test.outcome);
const one = (inside = '', name = 'a') => `<testcase name="${name}">${inside}</testcase>`;

describe('readJUnit', () => {
  test('names a test by suite path, class and name, without the root', () => {
    const xml = `<testsuites name="run 12"><testsuite name="/copy/a.php"><testsuite name="Cart">
      <testcase classname="Cart" name="adds" file="/copy/a.php" line="7">
        <failure><![CDATA[ 1 is not 2 ]]></failure></testcase>
      <testcase classname="Other" name="adds"/></testsuite></testsuite></testsuites>`;
    expect(read(xml, '/copy').tests).toEqual([
      {
        id: 'a.php > Cart > adds',
        outcome: 'failed',
        file: 'a.php',
        line: 7,
        message: '1 is not 2',
      },
      { id: 'a.php > Cart > Other > adds', outcome: 'passed' },
    ]);
  });

  test.each([
    [one('<error/>'), ['failed']],
    [one('<skipped/>'), ['skipped']],
    [one('<skipped/><failure/>'), ['failed']],
    [one('<skipped type="todo"/><failure/>'), ['skipped']],
    [one('<flakyFailure/>'), ['passed']],
    [one('<flakyError/><failure/>'), ['failed', 'passed']],
    [one('<rerunFailure/>'), ['failed']],
    [one('<system-out>&lt;failure/></system-out>'), ['passed']],
    ['<testcase name="a" status="disabled"/>', ['skipped']],
    ['<testcase name="a" status="errored"/>', ['failed']],
    [one() + one('<error/>'), ['passed', 'failed']],
    [one('<skipped/>') + one(), ['skipped', 'passed']],
  ])('%s is %j', (cases, expected) => {
    expect(outcomes(cases)).toEqual(expected);
  });

  test('keeps load errors and failed suites apart from tests', () => {
    const report = read(
      suite(one('<error message="collection failure"/>') + '<error message="x"/>'),
    );
    expect(report.tests).toEqual([]);
    expect(report.errors.map((error) => error.id)).toEqual(['s > a', 's']);
  });

  test('reads colour codes and other control characters', () => {
    const report = read(suite(one('<failure message="&#27;[31mred&#x1B;[0m\x07&#0;"/>')));
    expect(report).toMatchObject({ problem: null, tests: [{ message: 'red' }] });
  });

  test('reads every usual encoding alike', () => {
    const xml = suite(one('', 'é'));
    const saved = [
      Buffer.from(`\ufeff\r\n<?xml version="1.0"?>\r\n${xml}`),
      Buffer.from(`\ufeff${xml}`, 'utf16le'),
      Buffer.from(`\ufeff${xml}`, 'utf16le').swap16(),
      Buffer.from(xml, 'utf16le'),
      Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${xml}`, 'latin1'),
    ];
    for (const bytes of saved) expect(readJUnit(bytes)).toEqual(read(xml));
  });

  test.each([
    ['is empty', ' \n'],
    ['is cut off', '<testsuite><testcase name="a"/>'],
    ['is not JUnit XML', '<html/>'],
    ['is not well-formed', suite('<testcase></case>')],
    ['is not well-formed', suite('') + suite('')],
    ['is not well-formed', suite('&lol;')],
    ['declares XML entities', `<!DOCTYPE a [<!ENTITY b "c">]>${suite('&b;')}`],
    ['is nested too deeply', '<testsuite>'.repeat(100_000)],
  ])('says that a file %s', (problem, xml) => {
    expect(read(xml).problem).toContain(problem);
  });

  test('keeps ids short and distinct under a huge suite name', () => {
    const long = (end: string) => `<testsuite name="${'x'.repeat(1e6)}${end}">${one()}</testsuite>`;
    const ids = read(`<testsuites>${long('a')}${long('b')}</testsuites>`).tests.map(({ id }) => id);
    expect(ids.map((id) => id.length < 500)).toEqual([true, true]);
  });

  const MARKS = { passed: '', failed: '<failure/>', skipped: '<skipped/>' };
  const cases = fc.uniqueArray(
    fc.record({ name: fc.string(), outcome: fc.constantFrom(...Object.keys(MARKS)) }),
    { selector: ({ name }) => name },
  );
  const escape = (text: string) => text.replace(/[<&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const write = (tests) => suite(tests.map((t) => one(MARKS[t.outcome], escape(t.name))).join(''));

  test('reads back any list of tests', () => {
    const property = fc.property(cases, (tests) => {
      const expected = tests.map(({ name, outcome }) => ({ id: `s > ${name}`, outcome }));
      expect(read(write(tests))).toMatchObject({ problem: null, tests: expected });
    });
    fc.assert(property, SEEDED);
  });

  test('never trusts a part of a file, or noise', () => {
    const property = fc.property(cases, fc.nat(), fc.uint8Array(), (tests, cut, noise) => {
      const xml = write(tests);
      expect(read(xml.slice(0, cut % xml.length)).problem).not.toBeNull();
      expect(readJUnit(Buffer.from(noise)).problem).not.toBeNull();
    });
    fc.assert(property, SEEDED);
  });
});
