// The mutant scheduler, against a session that runs the instrumented source in this process.
import { runInNewContext } from 'node:vm';
import { expect, test } from '@jest/globals';
import { describeResult } from '../../src/model/run-result.js';
import { emptyReport } from '../../src/model/test-report.js';
import { scheduleOf } from '../../src/proof/batches.js';
import { ProofContext } from '../../src/proof/context.js';
import { measureCoverage } from '../../src/proof/coverage.js';
import { outcomesToTell, planMutants } from '../../src/proof/mutants.js';
import { tryMutants } from '../../src/proof/try-mutants.js';
import { newSource } from '../support/sources.js';

/** What a test sees besides the source's functions. */
interface World {
  /** Counted from 1. The coverage run is 0, and the run as submitted is -1. */
  run: number;
  keepsBuilds: boolean;
  /** The other test file was not loaded. */
  isAlone?: boolean;
}

interface Script {
  /** Each becomes `function name(n) { return n + 1; }`, whose mutant subtracts. */
  functions: string[];
  /** Another body for them. All of its mutants are tried, and not only the first. */
  body?: string;
  /** Each returns whether it passes, or `skipped`. Those named `other` are in a second file. */
  tests: Record<string, (code: any, world: World) => unknown>;
  /** What a run that holds a mutant does in place of ending well. */
  withMutant?: 'hangs' | 'does not build';
  onImport?: string;
  /** How long a run of this text takes. */
  msOf?: (text: string) => number;
  network?: boolean;
  suiteMs?: number;
  jobs?: number;
  /** The budget ends after so many runs. */
  mostRuns?: number;
  /** The tests run under Vitest, with these traits. */
  traits?: 'shares-process'[];
  /** A new test that failed on the base, whose run took the whole budget. */
  red?: string;
  /** That run left the budget whole. */
  hasBudget?: boolean;
}

const FILE = 'a.test.js';

function execute(
  { tests, suiteMs = 100, onImport = '', traits }: Script,
  text: string,
  world: World,
  select?: any,
) {
  let trace = '';
  const env = { COUNTERCHECK_TEST: '' };
  const fs = { appendFileSync: (_, line: string) => (trace += line) };
  const code = { process: { env, getBuiltinModule: () => fs } };
  runInNewContext(text + onImport, code);
  const results = Object.entries(tests)
    .filter(([id]) => select?.tests.includes(id) ?? true)
    .map(([id, body]) => {
      const file = id.startsWith('other') ? 'b.test.js' : FILE;
      env.COUNTERCHECK_TEST = `${file}\t${id}`;
      try {
        const said = body(code, world);
        return {
          id,
          file,
          outcome: said === 'skipped' ? said : said ? 'passed' : 'failed',
        } as const;
      } catch ({ message }) {
        return { id, file, outcome: 'failed', message } as const;
      }
    });
  const runner = traits ? 'vitest' : 'mocha';
  const report = { ...emptyReport(runner), tests: results, loadedFiles: [FILE], traits };
  const observed = describeResult([report], { exitCode: 0, timedOut: false, endsWithTests: true });
  const result = { name: 'tests', passed: true, runners: [runner], duration_ms: suiteMs };
  return { runs: [{ result, observed, flaky: [] }], trace, timedOut: false, durationMs: 1 };
}

/** The outcome of each function's mutant, and the experiments that it took. */
async function prove(script: Script) {
  const { body = 'return n + 1;' } = script;
  const text = script.functions.map((name) => `function ${name}(n) { ${body} }`).join('\n');
  const source = await newSource('a.js', text);
  const experiments = [];
  const session: any = {
    traceFile: '/trace',
    async run(experiment) {
      const { files, select, keepsBuilds } = experiment;
      const isAlone = select?.idle?.length > 0;
      const world = { run: experiments.push(experiment) - 1, keepsBuilds, isAlone };
      const own = files.get('a.js') ?? text;
      const durationMs = script.msOf?.(own) ?? 1;
      const result = { ...execute(script, own, world, select), durationMs };
      if (durationMs > experiment.limitMs)
        return { ...result, runs: [], timedOut: true, durationMs: experiment.limitMs };
      if (!script.withMutant || !own.includes('n - 1')) return result;
      return script.withMutant === 'hangs'
        ? { ...result, runs: [], timedOut: true }
        : { ...result, runs: [], trace: '' };
    },
  };
  const check = {
    name: 'tests',
    tree: 'both',
    network: script.network ?? false,
    ports: [],
    writes: [],
  };
  const change: any = {
    plan: { checks: [check] },
    trees: { list: () => new Map(), readTexts: () => () => undefined },
    rules: { file: { proof: { budget_secs: 600, allow_side_effects: true } } },
    snapshot: { changes: [{ path: FILE }] },
    request: { jobs: script.jobs },
  };
  const [submitted] = execute(script, text, { run: -1, keepsBuilds: true }).runs;
  const earlier: any = {
    setup: { surroundings: { isSandboxed: true } },
    suite: [{ check, submitted, isOneRun: true }],
    baselines: new Map(),
  };
  const sources: any = { changed: [source], testEdits: [{ path: FILE }], otherEdits: [] };
  const known = {
    redToGreen: script.red ? [{ id: script.red, file: FILE, outcome: 'passed' as const }] : [],
    embedsProject: false,
  };
  const coverage = await measureCoverage(
    new ProofContext(change, earlier, script.red && !script.hasBudget ? { deadline: 0 } : {}),
    session,
    sources,
    known,
  );
  const mutants = planMutants([source], coverage).filter(
    (it) => script.body ?? it === it.siblings[0],
  );
  let copies = 1;
  const withSession = (_, use) => (copies++, use({ ...session }));
  const context = new ProofContext(change, earlier);
  Object.defineProperty(context, 'timeLeftMs', {
    get: () => (experiments.length > (script.mostRuns ?? Infinity) ? 0 : 600_000),
  });
  const tried = await tryMutants(context, coverage, mutants, { session, withSession });
  const outcomes = Object.fromEntries(
    mutants.map((it) => [script.functions[it.node.line - 1], tried.get(it) ?? 'untried']),
  );
  const told = outcomesToTell(mutants, tried).map(
    (it) => `${it.outcome}: ${it.mutant.description}`,
  );
  return { coverage, outcomes, told, runs: experiments.slice(1), copies };
}

const pins = (name: string) => (code) => code[name](1) === 2;
const onlyCalls = (name: string) => (code) => code[name](1) !== undefined;

/** Functions that each have a test of their own, which pins them. */
function pinned(count: number): Script {
  const functions = Array.from({ length: count }, (_, at) => `f${at}`);
  return { functions, tests: Object.fromEntries(functions.map((name) => [name, pins(name)])) };
}

test('a mutant is killed by a test that pins its result, and survives one that only calls it', async () => {
  const { outcomes } = await prove({
    functions: ['f', 'g'],
    tests: { a: pins('f'), b: onlyCalls('g') },
  });
  expect(outcomes).toEqual({ f: 'caught', g: 'survived' });
});

test('a line has one gap at most, and its other mutants are then not run', async () => {
  const { told, runs } = await prove({
    functions: ['f'],
    body: 'return n > 18;',
    tests: { a: (code) => code.f(40) && !code.f(5) },
  });
  expect(told).toEqual(['survived: `n > 18` becoming `n >= 18`']);
  expect(runs).toHaveLength(1);
});

test('a mutant is not run once a subtler one inside it is caught', async () => {
  const { told } = await prove({ ...pinned(1), body: 'return n + 1;' });
  expect(told).toEqual(['caught: `n + 1` becoming `n - 1`']);
});

test('a branch that is run and not checked is a gap', async () => {
  const { told } = await prove({
    functions: ['f'],
    body: 'return n ? g(n) : 7; function g() {}',
    tests: { a: (code) => code.f(0) === 7, b: (code) => [code.f(1)] },
  });
  expect(told.at(-1)).toBe('survived: `n` always being false');
});

test.each([
  ['an object', { a: 1 }, (it) => it.a === 1],
  ['a list', ['a'], (it) => it.includes('a')],
  ['an empty list', [], (it) => it.length === 0],
  ['text', 'abc', (it) => it.includes('b')],
])('a wrong result in place of %s has its shape', async (_, value, check) => {
  const outcomeWith = async (accepts) =>
    (
      await prove({
        functions: ['f'],
        body: 'return n;',
        tests: { a: (code) => accepts(code.f(value)) },
      })
    ).outcomes.f;
  expect(await outcomeWith(check)).toBe('caught');
  expect(await outcomeWith((it) => it && typeof it === typeof value)).toBe('survived');
});

test.each([
  ['a result that cannot be made wrong', 'return n;', (code) => !code.f()],
  ['a crash on undefined', 'globalThis.kept = n;', (code) => [code.f({}), code.kept.a]],
])('%s is neither caught nor a gap', async (_, body, a) => {
  expect((await prove({ functions: ['f'], body, tests: { a } })).told).toEqual([]);
});

test('conditions that never went the other way all survive in one run', async () => {
  const functions = ['f', 'g', 'h'];
  const { told, runs } = await prove({
    functions,
    body: 'return n ? 1 : 2;',
    tests: { a: (code) => functions.every((name) => code[name](1) === 1) },
  });
  expect(told).toEqual(Array(3).fill('survived: `n` always being true'));
  expect(runs).toHaveLength(1);
});

test('one failure that does not come again kills nothing', async () => {
  const flaky = (code, { run }: World) => code.f(1) !== undefined && run !== 1;
  expect((await prove({ functions: ['f'], tests: { flaky } })).outcomes).toEqual({ f: 'survived' });
});

test('three failures at once are not run again', async () => {
  const { outcomes, runs } = await prove({
    functions: ['f'],
    tests: { a: pins('f'), b: pins('f'), c: pins('f') },
  });
  expect(outcomes).toEqual({ f: 'caught' });
  expect(runs.filter(({ files }) => files.get('a.js').includes('n - 1'))).toHaveLength(1);
});

test('a test that has begun to fail with no mutant too kills nothing', async () => {
  const broken = (code, { run }: World) => code.f(1) !== undefined && run < 1;
  expect((await prove({ functions: ['f'], tests: { broken } })).outcomes).toEqual({
    f: 'unsteady',
  });
});

test('mutants are tried again without the builds that broke their tests', async () => {
  const a = (code, { run, keepsBuilds }: World) => code.f(1) === 2 && (run < 1 || !keepsBuilds);
  expect((await prove({ functions: ['f'], tests: { a } })).outcomes).toEqual({ f: 'caught' });
});

test.each([
  ['hangs', 'caught'],
  ['does not build', 'invalid'],
] as const)('a mutant that %s is %s', async (withMutant, f) => {
  const { outcomes } = await prove({ functions: ['f'], tests: { a: onlyCalls('f') }, withMutant });
  expect(outcomes).toEqual({ f });
});

test('a run that is slow for its counter or its build, and not for its bug, is no hang', async () => {
  const { outcomes } = await prove({
    functions: ['f', 'g', 'h'],
    tests: { a: (code) => ['f', 'g', 'h'].every((name) => onlyCalls(name)(code)) },
    msOf: (text) => (/function g\(n\) \{ typeof/.test(text) ? 5000 : 1),
  });
  expect(outcomes).toEqual({ f: 'survived', g: 'survived', h: 'survived' });
});

test('a bug that the set-up shares with its test is not killed by being on for the test alone', async () => {
  const script = pinned(7);
  script.tests.f0 = (code) => code.f0(1) === code.stored;
  const { outcomes } = await prove({ ...script, onImport: 'var stored = f0(1);' });
  expect(Object.values(outcomes)).toEqual(['survived', ...Array(6).fill('caught')]);
});

test('a bug that a test shares with the one before it is not killed by being on for the later alone', async () => {
  const script = pinned(7);
  script.tests.f0 = (code) => (code.stored = code.f6(1)) !== undefined && code.f0(1) === 2;
  script.tests.f6 = (code) => code.f6(1) === code.stored;
  const { outcomes } = await prove(script);
  expect(Object.values(outcomes)).toEqual([...Array(6).fill('caught'), 'survived']);
});

test('a test that failed on the old code need not fail twice with a mutant', async () => {
  const { outcomes, runs } = await prove({
    ...pinned(1),
    red: 'f0',
    suiteMs: 100,
    hasBudget: true,
  });
  expect(outcomes).toEqual({ f0: 'caught' });
  expect(runs.filter(({ files }) => files.get('a.js').includes('n - 1'))).toHaveLength(1);
});

test('a line that the likeliest tests do not run meets the others', async () => {
  const many = (prefix: string, count: number, body) =>
    Array.from({ length: count }, (_, at) => [`${prefix} ${at}`, body]);
  const { told } = await prove({
    functions: ['f'],
    body: 'if (n)\n return 1;\n return n + 2;',
    tests: Object.fromEntries([
      ...many('near', 25, (code) => code.f(1) === 1),
      ...many('other', 30, (code) => code.f('') !== 1),
    ]),
    suiteMs: 9000,
  });
  expect(told).toContain('survived: `n + 2` becoming `n - 2`');
});

test('a line that a test runs only after another test meets every test', async () => {
  const { outcomes } = await prove({
    functions: ['f'],
    tests: { fills: (code) => (code.isWarm = true), reads: (code) => !code.isWarm || [code.f(1)] },
    suiteMs: 3000,
  });
  expect(outcomes).toEqual({ f: 'survived' });
});

test('ten mutants are found in one run, and killed in five more and a control', async () => {
  const { outcomes, runs } = await prove(pinned(10));
  expect(Object.values(outcomes)).toEqual(Array(10).fill('caught'));
  expect(runs).toHaveLength(7);
});

test('a test that fails in every run of a batch kills nothing', async () => {
  const script = pinned(6);
  script.tests.f0 = (code, { run }) => code.f0(1) !== undefined && (run < 1 || run > 5);
  const { outcomes } = await prove(script);
  expect(Object.values(outcomes)).toEqual(['survived', ...Array(5).fill('caught')]);
});

test('where state lasts, mutants share no run and no second copy is made', async () => {
  const { outcomes, runs, copies } = await prove({ ...pinned(4), network: true, jobs: 4 });
  expect(Object.values(outcomes)).toEqual(Array(4).fill('caught'));
  expect(Math.max(...runs.map(({ files }) => files.get('a.js').split('n - 1').length - 1))).toBe(1);
  expect(copies).toBe(1);
});

test('mutants that no batch takes are shared among copies', async () => {
  expect(await prove({ ...pinned(2), jobs: 4 })).toMatchObject({
    outcomes: { f0: 'caught', f1: 'caught' },
    copies: 2,
  });
});

test('a survivor of the tests that run it is killed by one that reads a cached result', async () => {
  const { outcomes, runs } = await prove({
    functions: ['f'],
    tests: {
      fills: (code) => (code.cached = code.f(1)) !== undefined,
      reads: (code) => code.cached === 2,
    },
    suiteMs: 3000,
  });
  expect(runs[0].select.tests).toEqual(['fills']);
  expect(outcomes).toEqual({ f: 'caught' });
});

test('test files that share a process may read what another has cached', async () => {
  const { outcomes } = await prove({
    functions: ['f'],
    tests: { a: (code) => [(code.cached = code.f(1))], other: (code) => code.cached === 2 },
    suiteMs: 3000,
    traits: ['shares-process'],
  });
  expect(outcomes).toEqual({ f: 'caught' });
});

test.each([
  [['f'], 1, 'survived'],
  [['f'], 2, 'untried'],
  [['f', 'g'], 3, 'untried'],
])(
  'of %j, with time for %i runs, one that a distant test fails is %s',
  async (functions, mostRuns, f) => {
    const fills = (code) => (code.cached = functions.map((name) => code[name](1)));
    const tests = { fills, reads: ({ cached }) => cached[0] === 2 };
    expect((await prove({ functions, tests, suiteMs: 3000, mostRuns })).outcomes.f).toBe(f);
  },
);

test.each([100, 3000])(
  'a bug that only skips a test survives a suite of %i ms',
  async (suiteMs) => {
    const tests = { a: (code) => code.f(1) === 2 || 'skipped', b: () => true };
    expect((await prove({ functions: ['f'], tests, suiteMs })).outcomes).toEqual({ f: 'survived' });
  },
);

test.each([
  ['fails', () => false],
  ['crashes', (code) => code.missing.size],
])('a test that %s without another file is judged with that file loaded', async (_, alone) => {
  const needing = (body) => (code, world) => body(code) && (!world.isAlone || alone(code));
  const { outcomes, runs } = await prove({
    functions: ['f', 'g'],
    tests: { a: needing(pins('f')), b: needing(onlyCalls('g')), other: () => true },
    suiteMs: 3000,
  });
  expect(runs[0].select.idle).toEqual(['b.test.js']);
  expect(outcomes).toEqual({ f: 'caught', g: 'survived' });
});

test('survivors that only together fail a distant test are parted, and not each run alone', async () => {
  const { functions } = pinned(8);
  const fills = (code) => (code.cached = functions.map((name) => code[name](1)));
  const { outcomes, runs } = await prove({
    functions,
    tests: { fills, other: ({ cached }) => cached[0] === 2 || cached[1] === 2 },
    suiteMs: 3000,
  });
  expect(Object.values(outcomes)).toEqual(Array(8).fill('survived'));
  expect(runs.filter(({ select }) => !select)).toHaveLength(3);
});

test.each([
  ['a', 0],
  ['other', 1],
])(
  'code that runs on import meets the edited tests first, and then all (%s)',
  async (id, whole) => {
    const idle = Object.fromEntries(
      ['a', 'other', 'other 2', 'other 3'].map((it) => [it, () => true]),
    );
    const { outcomes, runs } = await prove({
      functions: ['f'],
      onImport: 'var two = f(1);',
      tests: { ...idle, [id]: (code) => code.two === 2 },
      suiteMs: 9000,
    });
    expect(outcomes).toEqual({ f: 'caught' });
    expect(Math.sign(runs.filter(({ select }) => !select).length)).toBe(whole);
  },
);

test('the run that a red test is owed also counts lines, after the budget has ended', async () => {
  const { coverage } = await prove({ ...pinned(2), red: 'f0', suiteMs: 9000 });
  expect(coverage).toMatchObject({ isGreen: true, isWhole: false });
  expect(coverage.isTraced({ id: 'f0', outcome: 'passed' })).toBe(true);
});

test('nothing runs once the budget has ended', async () => {
  const { outcomes, runs } = await prove({ ...pinned(3), mostRuns: 0 });
  expect(Object.values(outcomes)).toEqual(Array(3).fill('untried'));
  expect(runs).toEqual([]);
});

test.each([3, 4, 10, 11, 40])(
  'in a batch of %i, each mutant is on twice, and never only with another',
  (size) => {
    const mutants = Array.from({ length: size }, (_, at) => at);
    const schedule = scheduleOf(new Map<any, any>(mutants.map((each) => [each, new Map()])));
    const runsOf = (mutant: any) => schedule.filter((run) => run.has(mutant));
    expect(mutants.filter((each) => runsOf(each).length < 2)).toEqual([]);
    const hides = (a: any, b: any) => a !== b && runsOf(a).every((run) => run.has(b));
    expect(mutants.filter((a) => mutants.some((b) => hides(a, b)))).toEqual([]);
  },
);
