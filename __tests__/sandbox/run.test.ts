import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { start, waitFor } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { isRunning, openStage, writeDriver } from './stage.js';

/** Starts a process in a session of its own, named by `word`, and waits until it runs. */
function daemon(word: string) {
  const args = `["-c", "touch up; sleep 100; :", "${word}"]`;
  return `node -e 'child_process.spawn("sh", ${args}, { detached: true, stdio: "inherit" }).unref()'
    until [ -e up ]; do sleep 0.02; done`;
}

for (const mode of ['required', 'none'] as const) {
  describeWith(mode === 'none' ? ['ps'] : ['ps', 'sandbox'], `a command, sandbox ${mode}`, () => {
    test('gives its exit code and its output in order, with no stdin', async () => {
      const { sh } = await openStage(mode);
      const result = await sh(
        'cat; echo 1; echo 2 >&2; echo 3 >/dev/stdout; echo 4 >/dev/stderr; exit 7',
      );
      const outputTail = '1\n2\n3\n4\n';
      const outputSha256 = createHash('sha256').update(outputTail).digest('hex');
      expect(result).toMatchObject({ exitCode: 7, timedOut: false, outputTail, outputSha256 });
    });

    test('is 127 when missing, and an error when it cannot start', async () => {
      const { sh, copy } = await openStage(mode);
      expect((await sh('', { argv: ['no-such-program'] })).exitCode).toBe(127);
      await expect(sh('true', { cwd: `${copy}/no` })).rejects.toMatchObject({
        code: 'sandbox_failed',
      });
    });

    test('masks secrets in the tail, but not in the output that metrics are read from', async () => {
      const chunks: Buffer[] = [];
      const { output } = await openStage(mode);
      const more = { secrets: ['hunter2'], onOutput: (chunk: Buffer) => void chunks.push(chunk) };
      expect(await output('printf "a hun"; sleep 0.1; printf "ter2 hun"', more)).toBe('a *** hun');
      expect(Buffer.concat(chunks).toString()).toBe('a hunter2 hun');
    });

    test('gets loader variables, and a temp folder short enough for a socket', async () => {
      const { output, sandbox, command, tempDir } = await openStage(mode);
      const env = { LD_LIBRARY_PATH: '/a b' };
      expect(
        await output('', { env, argv: [process.execPath, '-p', 'process.env.LD_LIBRARY_PATH'] }),
      ).toBe('/a b');
      const long = process.platform === 'linux' ? `${tempDir}/${'x'.repeat(110)}` : tempDir;
      mkdirSync(long, { recursive: true });
      const listening = command(
        `node -e 'net.createServer().listen(os.tmpdir() + "/s", process.exit)'`,
        {
          tempDir: long,
          env: sandbox.facts.backend === 'none' ? { TMPDIR: long } : {},
        },
      );
      await sandbox.run(listening);
      expect(existsSync(`${long}/s`)).toBe(true);
    });

    test('leaves no process after success', async () => {
      const word = randomUUID();
      expect((await (await openStage(mode)).sh(daemon(word))).exitCode).toBe(0);
      expect(isRunning(word)).toBe(false);
    });

    test('leaves no process after a timeout, though it ignores TERM', async () => {
      const word = randomUUID();
      const script = `trap '' TERM; sh -c 'sleep 100; :' ${word} & wait`;
      const result = await (await openStage(mode)).sh(script, { timeoutMs: 300 });
      expect(result).toMatchObject({ exitCode: null, timedOut: true });
      expect(isRunning(word)).toBe(false);
    });

    test('leaves no process after an abort, and rejects with its reason', async () => {
      const [word, stop] = [randomUUID(), new AbortController()];
      const { sh } = await openStage(mode);
      const more = { signal: stop.signal, onOutput: () => stop.abort('stopped') };
      await expect(sh(`${daemon(word)}; echo up; sleep 100`, more)).rejects.toBe('stopped');
      expect(isRunning(word)).toBe(false);
      await expect(sh('true', more)).rejects.toBe('stopped');
    });

    test('leaves no process after kill -9 of Countercheck', async () => {
      const word = randomUUID();
      const { host, scratch, sandbox, command, copy } = await openStage(mode);
      const first = sandbox.facts.backend === 'bubblewrap' ? daemon(word) : 'sleep 0.2; touch up';
      // A short temp folder, since a killed run cannot remove the link to a long one.
      const doomed = command(`${first}; sleep 100; : ${word}`, { tempDir: host.home });
      const { child } = start(writeDriver(mode, host, scratch, doomed), {});
      await waitFor(() => existsSync(`${copy}/up`));
      expect(isRunning(word)).toBe(true);
      child.kill('SIGKILL');
      await waitFor(() => !isRunning(word));
    });
  });
}

test('500 MB of output in one line stays under 200 MB of memory', async () => {
  const { host, scratch, command } = await openStage('none');
  const flood = command('head -c 500000000 /dev/zero; printf hunter2', { secrets: ['hunter2'] });
  const { stdout } = await start(writeDriver('auto', host, scratch, flood), {}).done;
  const { outputTail, peakKilobytes } = JSON.parse(stdout);
  expect(outputTail).toBe(`${'\0'.repeat(8189)}***`);
  expect(peakKilobytes).toBeLessThan(200_000);
});
