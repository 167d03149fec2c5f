import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { limitMemory, listWithPs } from '../../src/sandbox/memory.js';
import { describeWith } from '../support/programs.js';
import { openStage } from './stage.js';

const holding = (megabytes: number, ms = 20_000) =>
  `globalThis.held = Buffer.alloc(${megabytes} << 20, 1); setTimeout(() => {}, ${ms})`;

for (const mode of ['required', 'none'] as const) {
  describeWith(mode === 'none' ? [] : ['sandbox'], `a memory limit, sandbox ${mode}`, () => {
    test('ends processes that pass it only together', async () => {
      const { sh } = await openStage(mode);
      const one = `node -e '${holding(90)}'`;
      const result = await sh(`${one} & ${one}; wait`, { memoryMb: 170 });
      expect(result).toMatchObject({ memory: 'exceeded', exitCode: null, timedOut: false });
    });

    test('does not count memory that is only reserved', async () => {
      const { sh } = await openStage(mode);
      const reserving = `globalThis.room = new ArrayBuffer(2 ** 30); ${holding(10, 400)}`;
      const result = await sh(`node -e '${reserving}'`, { memoryMb: 170 });
      expect(result).toMatchObject({ memory: 'within', exitCode: 0 });
    });
  });
}

describeWith(['ps'], 'without /proc', () => {
  test('ps lists the processes', async () => {
    const child = spawn(process.execPath, ['-e', holding(90)], { detached: true });
    const exit = once(child, 'exit');
    const outcome = await limitMemory(child.pid, 60, AbortSignal.timeout(20_000), listWithPs);
    expect(outcome).toBe('exceeded');
    expect(await exit).toEqual([null, 'SIGKILL']);
  });
});

test('no limit is claimed where processes cannot be listed', async () => {
  const refused = () => Promise.reject(new Error('refused'));
  expect(await limitMemory(0, 60, AbortSignal.timeout(10), refused)).toBe('unwatched');
});
