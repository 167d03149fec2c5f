// The run with counters, against a session that runs the instrumented source in this process.
import { runInNewContext } from 'node:vm';
import { expect, test } from '@jest/globals';
import { describeResult } from '../../src/model/run-result.js';
import { emptyReport } from '../../src/model/test-report.js';
import { ProofContext } from '../../src/proof/context.js';
import { measureCoverage } from '../../src/proof/coverage.js';
import { describeSetAside, retryWithoutCounters } from '../../src/proof/set-aside.js';
import { newSource } from '../support/sources.js';

const PATH = 'tide.js';
const TEXT = 'function up(n) { return n + 1; }\nfunction down(n) { return n - 1; }';

/** Each test has a file of its name, and returns whether it passes. */
type Tests = Record<string, (code: any, text: string) => boolean>;

async function measure(tests: Tests, { suiteMs = 100, tree = {} } = {}) {
  const ran: string[][] = [];
  function execute(text: string, select?: any) {
    let trace = '';
    const env = { COUNTERCHECK_TEST: '' };
    const fs = { appendFileSync: (_, line: string) => (trace += line) };
    const code = { process: { env, getBuiltinModule: () => fs } };
    runInNewContext(text, code);
    const ids = Object.keys(tests).filter((id) => select?.tests.includes(id) ?? true);
    ran.push(ids);
    const results = ids.map((id) => {
      const test = { id, file: `${id}.test.js` };
      env.COUNTERCHECK_TEST = `${test.file}\t${id}`;
      try {
        return { ...test, outcome: tests[id](code, text) ? 'passed' : 'failed' } as const;
      } catch (error) {
        return { ...test, outcome: 'failed', message: String(error) } as const;
      }
    });
    const loadedFiles = results.map(({ file }) => file);
    const report = { ...emptyReport('mocha'), tests: results, loadedFiles };
    const observed = describeResult([report], {
      exitCode: 0,
      timedOut: false,
      endsWithTests: true,
    });
    const result = { name: 'tests', passed: true, runners: ['mocha'], duration_ms: suiteMs };
    return { runs: [{ result, observed, flaky: [] }], trace, timedOut: false, durationMs: 1 };
  }
  const session: any = {
    traceFile: '/trace',
    run: async ({ files, select }) => execute(files.get(PATH) ?? TEXT, select),
  };
  const check = { name: 'tests', tree: 'both', network: false, ports: [], writes: [] };
  const change: any = {
    plan: { checks: [check] },
    rules: { file: { proof: { budget_secs: 600 } } },
    request: {},
    trees: {
      list: async () => new Map(Object.entries(tree)),
      readTexts: async () => (text: string) => text,
    },
  };
  const context = new ProofContext(change, {
    setup: { surroundings: { isSandboxed: true } },
    suite: [{ check, submitted: execute(TEXT).runs[0], isOneRun: true }],
    baselines: new Map(),
  } as any);
  const source = await newSource(PATH, TEXT);
  const sources: any = { changed: [source], testEdits: [], otherEdits: [] };
  const known = { redToGreen: [], embedsProject: false };
  const coverage = await measureCoverage(context, session, sources, known);
  const states = source.statements.map(({ counter }) =>
    coverage.reaches.has(counter) ? 'run' : coverage.doubts.has(counter) ? 'doubt' : 'not run',
  );
  return { context, session, source, coverage, states, ran: ran.slice(1) };
}

const isSmall = (_, text: string) => text.length < 200;
const goesUp = (code) => code.up(1) === 2;

test('a test that counters break is named, and the others still find an unrun line', async () => {
  const { coverage, states } = await measure({ size: isSmall, up: goesUp });
  expect(states).toEqual(['run', 'not run']);
  expect(describeSetAside(coverage)).toEqual([
    { path: null, reason: expect.stringMatching(/: size$/) },
  ]);
});

test('a test that is set aside may have stopped short of a line, and may catch a survivor', async () => {
  const both = (code, text: string) => goesUp(code) && isSmall(code, text) && code.down(1) === 0;
  const { context, session, source, coverage, states } = await measure({ both });
  expect(states).toEqual(['run', 'doubt']);
  const [statement] = source.statements;
  const survivors: any = ['return n;', 'return 1 + n;'].map((text) => [
    { source, statement, node: statement.node, text, witness: statement.counter, siblings: [] },
    'survived',
  ]);
  const outcomes = await retryWithoutCounters(context, session, coverage, new Map(survivors));
  expect([...outcomes.values()]).toEqual(['caught', 'survived']);
});

test('a function that runs from its text is in doubt, and its uncalled neighbour is not', async () => {
  const { states } = await measure({ page: (code) => runInNewContext(`(${code.up})(1)`) === 2 });
  expect(states).toEqual(['doubt', 'not run']);
});

test('a slow suite does not run whole if the tests that import the change reach all of it', async () => {
  const others = Object.fromEntries(['a', 'b', 'c'].map((id) => [id, () => true]));
  const tree = { 'port.js': "require('./tide');", 'ship.test.js': "require('./port');" };
  const tests = { tide: goesUp, ship: (code) => code.down(1) === 0, ...others };
  const { states, ran } = await measure(tests, { suiteMs: 100_000, tree });
  expect(states).toEqual(['run', 'run']);
  expect(ran).toEqual([['tide'], ['tide', 'ship']]);
});
