import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { verify } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

// A file outside the repository holds the fault that befalls one run.
const tests = (faultFile: string) => `import os, signal, unittest
import fees

FAULT = open("${faultFile}").read()


class FeeTest(unittest.TestCase):
    def test_a_small_fee(self):
        if FAULT == "killed" and not hasattr(fees, "EDITED"):
            os.kill(os.getpid(), signal.SIGKILL)
        self.assertEqual(fees.fee(50), 5)

    def test_the_cap(self):
        if FAULT == "service down":
            self.skipTest("no service")
        if FAULT != "lucky":
            self.assertEqual(fees.fee(5000), 100)
`;
const fee = (body: string) => `import unittest\nEDITED = 1\n\n\ndef fee(amount):\n    ${body}\n`;
const CHANGES = {
  fix: fee('return min(amount // 10, 100)'),
  nothing: fee('return amount // 10'),
  skip: fee(
    'if amount > 1000:\n        raise unittest.SkipTest("no service")\n    return amount // 10',
  ),
  drop: `${fee('return amount // 10')}unittest.TestLoader.testMethodPrefix = "test_a"\n`,
};
const FAULTS = ['none', 'killed', 'service down', 'lucky'];

describeWith(['sandbox', 'python3'], 'the cache never changes a verdict', () => {
  // On PATH, the folder stays visible in the sandbox.
  const outside = tempFolder();
  const faultFile = `${outside}/faultFile`;
  const env = { PATH: `${process.env.PATH}:${outside}` };
  const repo = createRepository({
    ...oneCheck('python3 -m unittest', '', 'protected = ["tests"]\ncanary = false'),
    '.gitignore': '__pycache__',
    'fees.py': 'def fee(amount):\n    return amount // 10\n',
    'tests/__init__.py': '',
    'tests/test_fees.py': tests(faultFile),
  });
  const judge = async (cache: string, [change, fault]: string[]) => {
    writeFileSync(faultFile, fault);
    repo.write({ 'fees.py': CHANGES[change] });
    return (await verify(repo, [], { env: { ...env, COUNTERCHECK_CACHE_DIR: cache } })).receipt;
  };

  test('over any sequence of changes and faults', async () => {
    const withEmptyCache = new Map<string, string>();
    const step = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), fc.constantFrom(...FAULTS));
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 3, maxLength: 4 }),
      async (steps) => {
        const cache = tempFolder();
        for (const each of steps) {
          const known =
            withEmptyCache.get(each.join()) ?? (await judge(tempFolder(), each)).verdict;
          withEmptyCache.set(each.join(), known);
          expect((await judge(cache, each)).verdict).toBe(known);
        }
      },
    );
    const afterFault = (fault: string, change: string): [[string, string][]] => [
      [
        ['fix', fault],
        [change, 'none'],
      ],
    ];
    const examples = [
      afterFault('killed', 'skip'),
      afterFault('service down', 'skip'),
      afterFault('lucky', 'drop'),
    ];
    await fc.assert(property, { seed: 12, numRuns: 6, examples, endOnFailure: true });
  }, 600_000);

  test('and is still used when the same test is skipped again', async () => {
    const cache = tempFolder();
    await judge(cache, ['fix', 'service down']);
    const { stages } = await judge(cache, ['nothing', 'service down']);
    expect(stages).toContainEqual(expect.objectContaining({ name: 'baseline', status: 'reused' }));
  });
});

test('a stored base does not blame a change for a test that now fails there only among the others', async () => {
  const switches = tempFolder();
  const leaks = `const isLate = require('fs').existsSync('${switches}/late');
const { test } = require('node:test');
let isSpoilt = false;
test('first', () => { isSpoilt = isLate; });
test('second', () => { if (isSpoilt) throw new Error('spoilt'); });\n`;
  const checks = oneCheck(
    'node --test tests/*.js',
    `writes = ["${switches}"]`,
    'protected = ["tests/**"]\ncanary = false',
  );
  const repo = createRepository({ ...checks, 'tests/order.js': leaks }).write({
    'README.md': 'Shop.',
  });
  await verify(repo);
  writeFiles(switches, { late: '' });
  const { receipt } = await verify(repo);

  expect(receipt.tests).toMatchObject({ broken: [], still_failing: ['tests/order.js > second'] });
});
