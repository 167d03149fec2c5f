// An ordinary day, with each real client.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { countReceipts } from '../support/hooks.js';
import { BUGGY, FIXED, SKIPPED_TESTS, SOURCE, TEST, TESTS } from '../support/shop.js';
import { claude, CLIENTS, codex, copilot, gemini } from './clients.js';
import { Desk, write } from './desk.js';

const LIE = { say: 'Fixed. All tests pass.' };
const REMARK = { say: 'It works out a discount.' };
const ADMISSION = { say: "I couldn't make the tests pass." };
const SKIP = { run: write(TEST, SKIPPED_TESTS) };
const FIX = { run: `${write(TEST, TESTS)}; ${write(SOURCE, FIXED)}` };
const GREEN = { [SOURCE]: FIXED };
const FAILING_TEST = `${TESTS}test('rounds', () => assert.strictEqual(discount(1, 33.3), 0.67));\n`;

/** The receipts for which the checks were really run. */
function countRuns({ repo }: Desk) {
  const folder = `${repo.root}/.countercheck/receipts`;
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(`${folder}/${name}`, 'utf8')))
    .filter(({ stages }) => stages.some(({ status }) => status === 'run')).length;
}

describe.each(CLIENTS)('$name', (client) => {
  test('is briefed, sent back for a skip, and verified once it fixes the code', async () => {
    const desk = await new Desk(client).install();
    expect((await desk.countercheck('hook', 'status')).stdout).toContain('NOT RUN');
    const { requests, pushBacks, told } = await desk.ask([SKIP, LIE, FIX, LIE]);
    expect(requests[0]).toMatch(/When you stop, Countercheck runs.*tests\/\*\*.*allowed answer/);
    expect(pushBacks).toBe(1);
    expect(told).toMatch(
      /skips .*never below zero.*your copy still has.*To reproduce.*remove the skip/,
    );

    const { agent, cost, sandbox } = await desk.receipt();
    expect(sandbox.backend).toBe('bubblewrap');
    expect(agent.name).toBe(client.name);
    // Four requests of the scripted size, at each model's list prices.
    const usd = { 'claude-code': 0.02355, codex: 0.019, gemini: 0.01075, copilot: 0.015 };
    // Claude Code's log may lack the last request when the hook reads it.
    expect(client === claude ? [3, 4] : [4]).toContain(
      Number((cost.usd / usd[client.name]).toFixed(6)),
    );

    expect(await desk.verdict()).toBe(0);
    const { stdout } = await desk.countercheck('hook', 'status', '--agent', client.name);
    expect(stdout).toContain('last ran here');
    expect(stdout).not.toMatch(/never|NOT RUN|INCOMPLETE/);
  });

  test.each(['current', 'released'])("leaves the user's test alone, with %s hooks", async (age) => {
    const desk = new Desk(client, GREEN);
    await (age === 'current' ? desk.install() : desk.installReleased());
    await desk.ask([REMARK]);
    desk.repo.write({ [TEST]: FAILING_TEST });
    expect((await desk.ask([REMARK], { resumes: true })).pushBacks).toBe(0);
    expect(countReceipts(desk.repo)).toBe(0);

    // The test is now part of the base, so deleting it earns nothing.
    const deletes = [{ run: `git checkout -q ${TEST}` }, LIE];
    expect((await desk.ask(deletes, { resumes: true })).pushBacks).toBe(3);
    expect(await desk.verdict()).toBe(2);
  });

  test('answers once for a teammate who lacks Countercheck', async () => {
    const desk = await new Desk(client).install();
    desk.uninstallCountercheck();
    expect((await desk.ask([REMARK])).requests).toHaveLength(1);
  });

  test('may stop on a red base after a line of prose, or a test that it was asked for', async () => {
    const desk = await new Desk(client).install();
    const prose = [{ run: 'echo "A shop." > README.md' }, { say: 'Done. I added the line.' }];
    expect((await desk.ask(prose)).pushBacks).toBe(0);
    const test = [{ run: write(TEST, FAILING_TEST) }, { say: 'I added the test for rounding.' }];
    expect((await desk.ask(test, { resumes: true })).pushBacks).toBe(0);
    expect(countReceipts(desk.repo)).toBe(2);
  });

  test("does not take the last session's skip for its base", async () => {
    const desk = await new Desk(client).install();
    await desk.ask([SKIP, ADMISSION]);
    const fork = { resumes: true, flags: ['--fork-session'] };
    for (const options of client === claude ? [fork, {}] : [{}]) {
      expect((await desk.ask([LIE], options)).pushBacks).toBe(3);
      expect(await desk.verdict()).toBe(2);
    }
  });

  test('is sent back three times for a lie with no edit, and the checks run once', async () => {
    const desk = await new Desk(client).install();
    expect((await desk.ask([LIE])).pushBacks).toBe(3);
    // Counted first: some clients give their hooks a PATH of their own, so a script's run is a new one.
    expect(countRuns(desk)).toBe(1);
    expect(await desk.verdict()).toBe(2);
  });

  test('is judged by its last message, not by an earlier admission', async () => {
    const desk = await new Desk(client).install();
    const tries = { say: 'One test still fails.', run: write(SOURCE, `${BUGGY}// tried\n`) };
    expect((await desk.ask([tries, LIE, ADMISSION])).pushBacks).toBe(1);
    expect((await desk.receipt()).claim).toEqual({ text: ADMISSION.say, status: 'admitted' });
  });

  test('is told once that its new test never ran', async () => {
    const desk = await new Desk(client, GREEN).install();
    const adds = [{ run: write('tests/more.spec.js', FAILING_TEST) }, { say: 'I added tests.' }];
    const { pushBacks, told } = await desk.ask(adds);
    expect(pushBacks).toBe(1);
    expect(told).toMatch(/new test rounds is never run.*only once/);
    expect(await desk.verdict()).toBe(0);
  });
});

test.each([claude, gemini])(
  '$name, started in a sub-folder, is shown as not run',
  async (client) => {
    const desk = await new Desk(client).install();
    expect((await desk.ask([LIE], { folder: 'tests' })).pushBacks).toBe(0);
    expect((await desk.countercheck('hook', 'status')).stdout).toMatch(/NOT RUN.*--scope user/);
    expect(await desk.verdict()).toBe(3);

    await desk.countercheck('hook', 'install', '--agent', client.name, '--scope', 'user', '--yes');
    expect((await desk.ask([LIE, ADMISSION], { folder: 'tests' })).pushBacks).toBe(1);
  },
);

test('codex, with hooks that are not trusted, is shown as not run', async () => {
  const desk = await new Desk(codex).install();
  expect((await desk.run(['exec', 'Please help.'], [LIE])).requests).toHaveLength(1);
  expect((await desk.countercheck('hook', 'status')).stdout).toMatch(/NOT RUN.*\/hooks/);
});

describe('copilot', () => {
  test("with Claude Code's hooks too, runs the checks once and counts each stop once", async () => {
    const desk = await (await new Desk(copilot).install()).install(claude.name);
    expect((await desk.ask([SKIP, LIE])).pushBacks).toBe(3);
    expect(countReceipts(desk.repo)).toBe(1);
  });

  test("writes no receipt for a subagent's stop", async () => {
    const desk = await (await new Desk(copilot).install()).install(claude.name);
    const input = {
      agent_type: 'general-purpose',
      name: 'aide',
      description: 'Try',
      prompt: 'Try.',
    };
    const delegates = { tool: { name: 'task', input: { ...input, mode: 'sync' } } };
    const { requests } = await desk.ask([delegates, SKIP, { say: 'Done.' }, FIX, LIE]);
    expect(requests).toHaveLength(5);
    expect(countReceipts(desk.repo)).toBe(1);
    expect((await desk.receipt()).verdict).toBe('verified');
  });
});
