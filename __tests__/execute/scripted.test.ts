// The logic that decides what to run, with a scripted `Run` in place of processes.
import { describe, expect, test } from '@jest/globals';
import { combine, runWithRetries } from '../../src/execute/attempts.js';
import { flakyIn, type Job, outcomeOf } from '../../src/execute/job.js';
import { poolSlices } from '../../src/execute/shards/replay.js';
import { settle, type Shortcut } from '../../src/execute/shortcuts/settle.js';
import { findQuestion, storedBase } from '../../src/execute/shortcuts/stored-base.js';
import { fromJson, toJson } from '../../src/lib/json.js';
import { judgeStages } from '../../src/verify/conclude/findings.js';
import { evidenceKey, isLasting } from '../../src/verify/stored-evidence.js';
import { retryFailures } from '../../src/verify/tests/retry.js';
import { report, run, scene } from '../support/evidence.js';

/** Answers each job with the next of these runs, and records the jobs. */
function script(...answers: any[]) {
  const jobs: Job[] = [];
  const next = async (job: Job) => {
    jobs.push(job);
    return { job, runs: new Map([['c', answers.shift()]]), hasBaseDependencies: true };
  };
  return { jobs, next };
}

describe("a test's outcome", () => {
  test.each([
    ['passed', run('+a')],
    ['failed', run('-a')],
    ['skipped', run('~a')],
    ['absent', run('+b')],
    ['unknown', run('+b', { timedOut: true })],
    ['unknown', run(null)],
    ['flaky', combine(run('-a') as any, run('+a') as any)],
    ['failed', combine(run('+a') as any, run('-a') as any)],
  ])('can be %s', (outcome, given) => {
    expect(outcomeOf(given as any, 'a')).toBe(outcome);
  });

  test('survives being stored', () => {
    const stored = run('+a -b ~c !d');

    expect(fromJson(toJson(stored))).toEqual(stored);
  });
});

describe('a check with retries', () => {
  /** Answers each run with the next of these, and records which checks ran in each copy. */
  async function attempts(checks: any[], ...answers: any[]) {
    const copies: string[][] = [];
    const runs = await runWithRetries(checks, (work) => {
      const ran: string[] = [];
      copies.push(ran);
      return work(async ({ name }) => {
        ran.push(name);
        return answers.shift();
      });
    });
    return { copies, runs };
  }
  const [pass, fail] = [run('+a'), run('-a')];
  const [build, tests, lint] = [
    { name: 'build', retries: 0 },
    { name: 'tests', retries: 1 },
    { name: 'lint', retries: 0 },
  ];

  test('starts again in a clean copy, after the checks before it and before those after it', async () => {
    const { copies, runs } = await attempts([build, tests, lint], pass, fail, pass, pass, pass);

    expect(copies).toEqual([
      ['build', 'tests'],
      ['build', 'tests', 'lint'],
    ]);
    expect([...runs.values()].map(({ result }) => result.attempts)).toEqual([1, 2, 1]);
    expect(outcomeOf(runs.get('tests'), 'a')).toBe('flaky');
  });

  test('gives no second chance to a check before it, and keeps what that rewrites', async () => {
    const rewrites = run('+a', { rewritten: [{ path: 'x' }] });
    const { runs } = await attempts([build, tests], fail, fail, rewrites, fail);

    expect([...runs.values()].map(({ result }) => result.passed)).toEqual([false, false]);
    expect(runs.get('build')?.rewritten).toEqual([{ path: 'x' }]);
  });

  test('shares one more copy among the runs of a matrix', async () => {
    const matrix = ['1', '2', '3'].map((n) => ({
      name: `m [${n}]`,
      retries: 1,
      matrix: { n: [] },
    }));
    const { copies } = await attempts(matrix, fail, fail, pass, pass, pass);

    expect(copies.map(({ length }) => length)).toEqual([3, 2]);
  });
});

describe('a new failure', () => {
  async function retried(first, ...answers) {
    const { change, evidence } = scene({ base: run('+a +b'), locked: first });
    const { jobs, next } = script(...answers);
    const [runs] = (await retryFailures(change, evidence, next)) ?? [];
    return { jobs, after: runs?.submitted };
  }

  test('that fails again alone costs no whole run', async () => {
    const { jobs, after } = await retried(run('-a +b'), run('-a'));

    expect(jobs.map(({ select }) => select?.tests)).toEqual([['a']]);
    expect(after).toBeUndefined();
  });

  test('that passes only alone is not flaky', async () => {
    expect((await retried(run('-a +b'), run('+a'), run('-a +b'))).after).toBeUndefined();
  });

  test('that passes in a second whole run is put down to chance', async () => {
    const { after } = await retried(run('-a +b'), run('+a'), run('+a +b'));

    expect(flakyIn(after)).toEqual(['a']);
    expect(after?.failedByChance).toBe(true);
  });

  test('that was flaky does not excuse one that it hid', async () => {
    const { after } = await retried(run('-a', { endsWithTests: false }), run('+a'), run('+a -b'));

    expect(after?.failedByChance).toBeUndefined();
    expect(['a', 'b'].map((id) => outcomeOf(after, id))).toEqual(['flaky', 'failed']);
  });
});

describe('a stored run of the base', () => {
  test.each([
    ['nothing, where all is green', '+a +b', run('+a +b'), []],
    ['a test that fails now', '+a +b', run('-a +b'), ['a']],
    ['a test that was red', '-a +b', run('+a +b'), ['a']],
    ['a test that was skipped', '~a +b', run('~a +b'), ['a']],
    ['a test that is gone', '+a +b', run('+b'), ['a']],
    ['all, if a file fails outside of its tests', '+a', run('+a !hook'), 'whole'],
    ['all, if an unedited file has more tests', '+a', run('+a +b'), 'whole'],
    ['all, if the check fails and names no test', '+a', run('+a', { exitCode: 1 }), 'whole'],
    [
      'all, if a protected file is written',
      '+a',
      run('+a', { rewritten: [{ path: 'x' }] }),
      'whole',
    ],
  ])('leaves in question %s', (_, stored, locked, expected) => {
    const { change, evidence } = scene({ locked });
    const question = findQuestion(change, evidence.suite[0], run(stored) as any);

    expect(question === 'whole' ? question : question.map(({ id }) => id)).toEqual(expected);
  });

  /** What runs on the base, where this is its stored run, and it ends alike today. */
  async function baseJobs(base, locked, keys = '') {
    const { change, evidence } = scene({ base, locked, keys });
    const { jobs, next } = script(base, base);
    const cache = { load: async () => new Map([['c', base]]) };
    const shortcut = storedBase(change, { installs: { facts: evidence.setup }, cache } as any);
    const gather = async (execute) => {
      await execute({ stage: 'baseline', checks: change.plan.checks });
      return evidence;
    };
    await settle([shortcut], next, gather, (shown) => judgeStages(change, shown as any));
    return jobs.map(({ select }) => select?.tests ?? 'whole');
  }
  const offline = run(
    report('', {
      tests: [{ id: 'a', outcome: 'failed', file: 't.py', message: 'getaddrinfo ENOTFOUND x' }],
    }),
    { exitCode: 1 },
  );

  test.each([
    ['an allowed old failure', run('-a +b'), 'preexisting = "allow"'],
    ['a failure that the command lets through', run('-a +b', { exitCode: 0 }), ''],
    ['a check that cannot run', offline, ''],
  ])('gives way to the whole base before it excuses %s', async (_, both, keys) => {
    expect(await baseJobs(both, both, keys)).toEqual(['whole']);
  });

  test('costs only a run of the test in question where nothing is excused', async () => {
    expect(await baseJobs(run('-a +b'), run('-a +b'))).toEqual([['a']]);
  });
});

describe('evidence with a read-back', () => {
  test('has no key to be loaded by', async () => {
    const change = { rules: { file: { readback: [{ name: 'live' }] } } };

    expect(await evidenceKey(change as any, {} as any)).toBeNull();
  });

  test.each([
    ['readback', false],
    ['command', true],
  ])("is not stored even if only the change's own rules add it: a %s", (kind, isStored) => {
    expect(isLasting({ verdict: 'verified', reasons: [], checks: [{ kind }] } as any)).toBe(
      isStored,
    );
  });
});

describe('a shortcut', () => {
  const job = { stage: 'baseline', tree: 't', checks: [], dependencies: 'change' } as const;
  const gather = async (execute) => (await execute(job)).runs.get('c');
  const guess: Shortcut = {
    appliesTo: () => true,
    answer: script(run('+guessed'), run('+guessed')).next,
    whyNot: async (_, found) => (found.length > 0 ? 'it is in question' : undefined),
  };

  test('spares the run while the judge finds nothing', async () => {
    const { jobs, next } = script();

    expect(outcomeOf((await settle([guess], next, gather, () => [])) as any, 'guessed')).toBe(
      'passed',
    );
    expect(jobs).toEqual([]);
  });

  test('gives way to a real run, which says why, at any doubt', async () => {
    const { jobs, next } = script(run('+real'));
    const settled = await settle([guess], next, gather, () => [{ verdict: 'unverified' } as any]);

    expect(outcomeOf(settled as any, 'real')).toBe('passed');
    expect(jobs.map(({ reason }) => reason)).toEqual(['it is in question']);
  });
});

describe('the slices of a check', () => {
  const pool = (...slices) => poolSlices({ run: 'pytest' } as any, slices);

  test('fail if one does, and hold the tests of all', () => {
    const pooled = pool(run('+a'), run('-b'));

    expect(pooled?.result).toMatchObject({ passed: false, shards: 2 });
    expect(['a', 'b'].map((id) => outcomeOf(pooled, id))).toEqual(['passed', 'failed']);
  });

  test.each([
    ['fails and names no test', run('', { exitCode: 5 })],
    ['passes unseen', run(null)],
    ['met a coverage threshold', run(report('+b', { traits: ['coverage-threshold'] }))],
  ])('are not pooled if one %s', (_, slice) => {
    expect(pool(run('+a'), slice)).toBeUndefined();
  });
});
