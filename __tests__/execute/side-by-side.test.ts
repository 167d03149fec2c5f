import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { describe, expect, test } from '@jest/globals';
import { settleAlone, sideBySide } from '../../src/execute/shortcuts/side-by-side.js';
import { judgeStages } from '../../src/verify/conclude/findings.js';
import { startCli, verify, waitFor } from '../support/cli.js';
import { run, scene } from '../support/evidence.js';
import { tempFolder } from '../support/folders.js';
import { imitateMac } from '../support/mac.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const ONE_CORE = { cores: 1, memoryMb: 100, durationMs: 30_000 };

/** Asks for these jobs at once. The log has `+` for each start, and `-` for each end. */
async function schedule({ stages = ['locked', 'submitted'], answer = () => run('+a'), ...o }: any) {
  const { change } = scene({ keys: o.keys, top: o.top, plan: { submitted: 'submitted' } });
  const machine = {
    backend: 'bubblewrap',
    capacity: { cores: 2, memoryMb: 1000 },
    loads: new Map([['c', { ...ONE_CORE, ...o.load }]]),
    ...o.machine,
  };
  const log: string[] = [];
  const next = sideBySide(change, machine, async (job) => {
    const marks = [job.isConfined && 'confined', job.isAlone && 'alone', job.select?.tests[0]];
    log.push(`+${[job.stage, ...marks.filter(Boolean)].join(':')}`);
    for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
    log.push('-');
    return { job, runs: new Map([['c', answer(job)]]), hasBaseDependencies: true };
  });
  const jobs = stages.map((stage) => ({
    stage,
    tree: stage,
    checks: change.plan.checks,
    ...(stage === 'canary' && { select: { words: ['planted'], tests: [] } }),
  }));
  const done: any[] = await Promise.all(jobs.map(next));
  return { log: log.join(' '), passed: done.map(({ runs }) => runs.get('c').result.passed) };
}

const [TOGETHER, IN_TURN] = ['+locked +submitted - -', '+locked - +submitted -'];

describe('two stages', () => {
  test.each([
    ['share the cores that one leaves idle', {}, TOGETHER],
    ['take turns if one fills the cores', { load: { cores: 1.9 } }, IN_TURN],
    ['or if nothing is known of it', { machine: { loads: new Map() } }, IN_TURN],
    ['or half of the memory', { load: { memoryMb: 300 } }, IN_TURN],
    ['or may, by its limit', { keys: 'memory_mb = 600' }, IN_TURN],
    ['take turns with the network', { keys: 'network = true' }, IN_TURN],
    ['with `writes`', { keys: 'writes = ["{home}/a"]' }, IN_TURN],
    ['with `ports`', { keys: 'ports = [9092]' }, IN_TURN],
    ['with no sandbox', { machine: { backend: 'none' } }, IN_TURN],
    ['with one job', { machine: { jobs: 1 } }, IN_TURN],
    ['run at once if the user says so', { machine: { jobs: 2, backend: 'none' } }, TOGETHER],
  ])('%s', async (_, options, log) => {
    expect((await schedule(options)).log).toBe(log);
  });

  test('leave a third waiting on two cores', async () => {
    const { log } = await schedule({ stages: ['locked', 'submitted', 'baseline'] });
    expect(log).toMatch(/^\+locked \+submitted -.* \+baseline/);
  });
});

describe('a run beside another', () => {
  const inLocked = (beside, alone) => (job) =>
    job.stage !== 'locked' ? run('+a') : job.isAlone ? alone : beside;

  test.each([
    ['times out', run('+a', { exitCode: null, timedOut: true }), '+locked:alone -'],
    ['fails outside its tests', run('+a', { exitCode: 1 }), '+locked:alone -'],
    ['needs a second attempt', run('+a', { attempts: 2 }), '+locked:alone -'],
    ['fails in a test that passes alone', run('-a'), '+locked:alone:a - +locked:alone -'],
  ])('gives way to one alone if it %s', async (_, beside, again) => {
    expect(await schedule({ answer: inLocked(beside, run('+a')) })).toEqual({
      log: `${TOGETHER} ${again}`,
      passed: [true, true],
    });
  });

  test('stands if its failed tests fail alone too', async () => {
    expect(await schedule({ answer: inLocked(run('-a +b'), run('-a')) })).toEqual({
      log: `${TOGETHER} +locked:alone:a -`,
      passed: [false, true],
    });
  });

  test.each([
    ['-planted', false],
    ['-planted -other', true],
    ['-planted +planted2', true],
    ['+other', true],
  ])("of a canary's, with %s, is run again: %s", async (tests, isRunAgain) => {
    const { log } = await schedule({ stages: ['canary', 'canary'], answer: () => run(tests) });
    expect(log.includes('alone')).toBe(isRunAgain);
  });

  test.each([
    ['+a ~b', [undefined, undefined, true]],
    ['+a +b', [undefined]],
  ])('that passes with %s is gathered again if it lacks a test', async (tests, asked) => {
    const { change, evidence } = scene({ base: run('+a +b'), locked: run(tests) });
    const jobs: any[] = [];
    const next = async (job) => (jobs.push(job), { job, wasBeside: !job.isAlone }) as any;
    const gather = async (using) => (await using({}), evidence);
    await settleAlone(change, next, gather, () => judgeStages(change, evidence));
    expect(jobs.map(({ isAlone }) => isAlone)).toEqual(asked);
  });
});

describe('under Seatbelt', () => {
  const machine = { backend: 'seatbelt', capacity: { cores: 8, memoryMb: 1000 } };

  test('only the change as submitted keeps what is shared, and the base waits', async () => {
    const { log } = await schedule({ machine, stages: ['locked', 'submitted', 'baseline'] });
    expect(log).toBe('+submitted +locked:confined - - +baseline -');
  });

  test.each([
    ['no base would show a test that skips itself', { top: 'baseline = false' }],
    ['its time is not known', { load: { durationMs: undefined } }],
  ])('no run is confined if %s', async (_, options) => {
    expect((await schedule({ machine, ...options })).log).toBe('+submitted - +locked -');
  });
});

describeWith(['sandbox'], 'by default', () => {
  const hasCores = availableParallelism() > 1;
  /** Opens the gate that the checks wait at once both of the change's runs have started. */
  async function verifyTogether(repo, gate: string, env = {}) {
    const { output, done } = startCli(repo, ['verify', '--proof', 'none'], {
      env: { ...env, COUNTERCHECK_JOBS: undefined },
    });
    const haveStarted = () => !hasCores || output.stderr.match(/running "c"/g)?.length >= 2;
    await waitFor(haveStarted).finally(() => writeFileSync(gate, ''));
    return done;
  }
  const waitAt = (gate: string) => `until [ -e ${gate} ]; do sleep 0.1; done`;

  test('stages run side by side', async () => {
    // On PATH, the folder stays visible in the sandbox.
    const outside = tempFolder();
    const [gate, env] = [`${outside}/open`, { PATH: `${process.env.PATH}:${outside}` }];
    const repo = createRepository(oneCheck(waitAt(gate), '', 'protected = ["tests"]'));
    const { status, stderr } = await verifyTogether(repo.write({ 'tests/a': '' }), gate, env);

    expect(status).toBe(0);
    expect(stderr).not.toContain('alone');
  });

  test('on a Mac, a stage that needs a shared folder passes once it is alone', async () => {
    const { root, env } = imitateMac();
    const gate = `${root}/open`;
    const script = `if [ -e first ]; then ${waitAt(gate)}; else sleep 2; fi; cat ${root}/folders/T/.keep && node --test tests/a.js`;
    const repo = createRepository({
      ...oneCheck(script, '', 'protected = ["tests"]\ncanary = false'),
      'tests/a.js': "require('node:test').test('a', () => {});",
    });
    await verify(repo, [], { env });
    repo.write({ first: '', 'tests/b': '' });
    const { status, stderr } = await verifyTogether(repo, gate, env);

    expect(status).toBe(0);
    expect(stderr.includes('again alone, since "c" did not end cleanly')).toBe(hasCores);
  });
});
