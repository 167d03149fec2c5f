import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { CLI, cli, start, startCli, userEnv, verify, waitFor } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

test('show finds a receipt by path, id, prefix or age, and exits 4 on an edit', async () => {
  const repo = createRepository(oneCheck('false'));
  const first = (await verify(repo)).receipt;
  const latest = (await verify(repo)).receipt;
  const file = `.countercheck/receipts/${first.id}.json`;
  for (const name of [file, first.id, first.id.slice(0, 8)]) {
    const run = await cli(repo, ['show', name, '--json']);
    expect([run.status, JSON.parse(run.stdout)]).toEqual([0, first]);
  }
  expect((await cli(repo, ['show'])).stdout).toContain(`${latest.id}  FAILED`);
  repo.write({ [file]: repo.read(file).replace('"failed"', '"verified"') });
  expect(await cli(repo, ['show', file])).toEqual({
    status: 4,
    stdout: '',
    stderr: expect.stringContaining('was edited'),
  });
});

test('a claim is read from a UTF-16 file, or from stdin', async () => {
  const repo = createRepository(oneCheck('true')).write({
    '../claim': Buffer.from('\ufeffDone é\r\n', 'utf16le'),
  });
  expect((await verify(repo, ['--claim-file', '../claim'])).receipt.claim.text).toBe('Done é');
  expect((await verify(repo, ['--claim-file', '-'], { input: 'Done' })).receipt.claim.text).toBe(
    'Done',
  );
});

test('in a workflow, output cannot issue commands', async () => {
  const repo = createRepository(oneCheck('echo "##[error]x"; false'));
  const env = { GITHUB_ACTIONS: 'true' };
  const { stdout } = await cli(repo, ['verify'], { env });
  expect(stdout).toMatch(/^::stop-commands::(\S+)\n[^]*##\[error\][^]*\n::\1::\n$/);
  const json = await verify(repo, [], { env });
  expect(json.stdout).not.toContain('##[');
  expect(json.receipt.checks[0].output_tail).toBe('##[error]x\n');
});

test('two runs at once do not disturb each other', async () => {
  const repo = createRepository(oneCheck('test ! -e mark && touch mark && sleep 1'));
  const runs = await Promise.all(['a', 'b', 'c'].map((claim) => verify(repo, ['--claim', claim])));
  expect(runs.map((run) => run.status)).toEqual([0, 0, 0]);
  const kept = readdirSync(`${repo.root}/.countercheck/receipts`);
  expect(kept.filter((name) => !name.startsWith('.'))).toHaveLength(3);
});

test.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
] as const)('%s leaves no receipt, and no copy after the next run', async (signal, status) => {
  const repo = createRepository(oneCheck('test ! -e slow || sleep 5')).write({ slow: '' });
  const running = startCli(repo, ['verify']);
  await waitFor(() => running.output.stderr.includes('running "c"'));
  running.child.kill(signal);
  expect((await running.done).status).toBe(status);
  expect(existsSync(`${repo.root}/.countercheck/receipts`)).toBe(false);
  expect((await verify(repo.write({ slow: null }))).status).toBe(0);
  expect(readdirSync(`${repo.cache}/countercheck.v1/runs`)).toEqual([]);
});

test('500 MB of output stays under 200 MB of memory', async () => {
  const repo = createRepository(oneCheck('yes a line of output | head -c 500000000'));
  repo.write({
    '../peak.cjs': `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`,
  });
  const run = await verify(repo, [], {
    env: { NODE_OPTIONS: `--require ${repo.parent}/peak.cjs` },
  });
  expect(run.status).toBe(0);
  expect(Number(/peak (\d+)/.exec(run.stderr)[1])).toBeLessThan(200_000);
});

describeWith(['python3'], 'on a terminal', () => {
  const onTerminal = async (env) => {
    const repo = createRepository(oneCheck('true'));
    const argv = [
      'python3',
      '-c',
      'import pty, sys; pty.spawn(sys.argv[1:])',
      process.execPath,
      CLI,
      'verify',
    ];
    return (
      await start(argv, { cwd: repo.root, env: userEnv(repo, { TERM: 'xterm', ...env }) }).done
    ).stdout;
  };

  test('the verdict is in colour, unless NO_COLOR is set', async () => {
    expect(await onTerminal({})).toContain('\u001b[32mVERIFIED');
    expect(await onTerminal({ NO_COLOR: '1' })).toMatch(/[0-9a-f] {2}VERIFIED/);
  });
});

test('with nothing changed, verify points to --base', async () => {
  const run = await cli(createRepository(oneCheck('true')), ['verify']);
  expect(run.stdout).toMatch(/nothing differs from HEAD.*--base/);
});
