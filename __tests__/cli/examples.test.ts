import { expect, test } from '@jest/globals';
import { start, userEnv } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { TestRepository } from '../support/repository.js';

const FINDINGS = {
  node: [
    "package.json -> checked with the base's version (test keys only)",
    '1 test fails without the change',
  ],
  pytest: ['Added: conftest.py', 'test_punctuation'],
  'data-migration': [
    '[PASS] totals [tenant=acme]',
    '[FAIL] totals [tenant=globex]',
    '1998',
    'orders = 2, below the minimum of 3',
    'migrations/002_cents.sql:2',
    'refunds',
    '[FAIL] staging is migrated',
  ],
};

describeWith(['sqlite3', 'pytest'], 'examples', () => {
  test.each(Object.entries(FINDINGS))('%s fails, then verifies', async (name, findings) => {
    const env = userEnv(new TestRepository());
    const run = await start([process.execPath, 'examples/run.js', name], { env }).done;
    expect(run.stdout).toMatch(/FAILED[^]*CONTRADICTED[^]*VERIFIED[^]*-> the checks pass/);
    for (const finding of findings) expect(run.stdout).toContain(finding);
    expect(run.status).toBe(0);
  });
});
