import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { listWithPs, watchUsage } from '../../src/sandbox/memory.js';
import { describeWith } from '../support/programs.js';
import { openStage } from './stage.js';

const holding = (megabytes: number, ms = 20_000) =>
  `globalThis.held = Buffer.alloc(${megabytes} << 20, 1); setTimeout(() => {}, ${ms})`;

const NO_FOLDERS = { shared: [], private: () => [] };

for (const mode of ['required', 'none'] as const) {
  describeWith(mode === 'none' ? [] : ['sandbox'], `a memory limit, sandbox ${mode}`, () => {
    test('ends processes that pass it only together', async () => {
      const { sh } = await openStage(mode);
      const one = `node -e '${holding(90)}'`;
      const result = await sh(`${one} & ${one}; wait`, { memoryMb: 170 });
      expect(result).toMatchObject({ memory: 'exceeded', exitCode: null, timedOut: false });
    });

    test('bounds a file that has no name', async () => {
      const { sh } = await openStage(mode);
      const bounds = { memoryMb: 500, diskMb: 20 };
      const result = await sh('exec >f; rm f; head -c 60000000 /dev/zero; sleep 20', { bounds });
      expect(result).toMatchObject({ timedOut: true, overrun: expect.any(String) });
    });

    test('does not count memory that is only reserved', async () => {
      const { sh } = await openStage(mode);
      const reserving = `globalThis.room = new ArrayBuffer(2 ** 30); ${holding(10, 400)}`;
      const result = await sh(`node -e '${reserving}'`, { memoryMb: 170 });
      expect(result).toMatchObject({ memory: 'within', exitCode: 0 });
    });
  });
}

describeWith(['bwrap', 'python3'], "the sandbox's RAM-backed folders", () => {
  test.each(['/var/tmp', '/dev/shm', '/dev'])('%s counts as memory', async (folder) => {
    const { sh } = await openStage('required');
    const result = await sh(`head -c 90000000 /dev/zero > ${folder}/f; sleep 20`, { memoryMb: 64 });
    expect(result.memory).toBe('exceeded');
  });

  test('a mapped file counts once, and a file on disk not at all', async () => {
    const { sh } = await openStage('required');
    const mapping = `import mmap, time; f = open("/dev/shm/f", "r+b"); m = mmap.mmap(f.fileno(), 0); m.find(b"x"); time.sleep(.4)`;
    const script = `head -c 60000000 /dev/zero | tee f > /dev/shm/f; python3 -c '${mapping}'`;
    expect(await sh(script, { memoryMb: 100 })).toMatchObject({ memory: 'within', exitCode: 0 });
  });
});

describeWith(['ps'], 'without /proc', () => {
  test('ps lists the processes', async () => {
    const child = spawn(process.execPath, ['-e', holding(90)], { detached: true });
    const exit = once(child, 'exit');
    const ended = AbortSignal.timeout(20_000);
    const { memory } = await watchUsage(child.pid, { memoryMb: 60 }, NO_FOLDERS, ended, listWithPs);
    expect(memory).toBe('exceeded');
    expect(await exit).toEqual([null, 'SIGKILL']);
  });
});

test('no limit is claimed where processes cannot be listed', async () => {
  const refused = () => [];
  const watched = await watchUsage(
    0,
    { memoryMb: 60 },
    NO_FOLDERS,
    AbortSignal.timeout(10),
    refused,
  );
  expect(watched.memory).toBe('unwatched');
});
