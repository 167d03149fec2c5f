import { afterEach, beforeEach, expect, test } from '@jest/globals';
import type { Receipt } from '../../src/model/receipt.js';
import { RUN_URL, runAction } from '../support/github-action.js';
import { checkOut, openPullRequest } from '../support/github-checkout.js';
import { serveForkRun, zipOf } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';
import { sampleReceipt } from '../support/receipts.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const HEAD = 'a'.repeat(40);
const KEY = '0123456789abcdef';
const VERIFIED: Partial<Receipt> = {
  verdict: 'verified',
  reasons: [],
  claim: { text: 'All tests pass.', status: 'supported' },
};

let github: GitHubServer;
let served: ReturnType<typeof serveForkRun>;
beforeEach(async () => {
  github = await new GitHubServer().start();
  served = serveForkRun(github, HEAD);
});
afterEach(() => github.stop());

const relay = (run?: object) => served.relay(run);

const receiptAt = (head: string, fields: Partial<Receipt> = {}) =>
  sampleReceipt({ repo: { ...sampleReceipt().repo, pull_request_head: head }, ...fields });

function addZip(id: string, zip: Buffer) {
  const name = `countercheck-receipt-${id}`;
  github.artifacts.push({ id: github.artifacts.length + 1, name, zip });
}

function upload(receipt: Receipt, context: object = {}, files: object = {}) {
  const contents = { [`${receipt.id}.json`]: receipt, 'context.json': { key: KEY, ...context } };
  addZip(receipt.id, zipOf({ ...contents, ...files }));
}

const bodies = () => github.comments.map(({ body }) => body);

test("posts what a fork's run could not, from the artifact that the Action uploaded", async () => {
  const origin = createRepository(oneCheck('echo the-real-failure; test ! -f a.txt'));
  const pr = openPullRequest(origin, { 'a.txt': 'a' });
  served = serveForkRun(github, pr.head);
  let isReadOnly = true;
  github.route(/^POST .*comments$/, () => (isReadOnly ? [403, { message: 'No' }] : undefined));
  const gate = await runAction(github, checkOut(origin, pr.merge), {
    event: pr.event,
    with: { sandbox: 'none' },
  });
  expect([gate.status, bodies()]).toEqual([1, []]);

  isReadOnly = false;
  const run = await relay();
  expect(run).toMatchObject({ status: 0, warnings: [] });
  expect(run.outputs).toEqual({});
  await relay();
  expect(bodies()).toEqual([expect.stringContaining(gate.summary.trim())]);
  expect(bodies()[0]).toContain('the-real-failure');
  expect(bodies()[0]).toContain(`${RUN_URL}/artifacts/4242`);
});

test('`relay-run` posts the comment of the run that it names, on any event', async () => {
  upload(receiptAt(HEAD, VERIFIED));
  const step = { eventName: 'issue_comment', event: {}, with: { 'relay-run': '99' } };
  const checkout = createRepository({});
  expect((await runAction(github, checkout, step)).errors).toEqual([
    expect.stringContaining('`actions: read`'),
  ]);
  github.route(/^GET .*\/runs\/99$/, () => [200, { ...served.run, conclusion: 'success' }]);
  expect(await runAction(github, checkout, step)).toMatchObject({ status: 0, warnings: [] });
  expect(bodies()).toEqual([expect.stringContaining(': verified')]);
});

test('"verified" is shown only when the run passed', async () => {
  upload(receiptAt(HEAD, VERIFIED));
  await relay({ conclusion: 'failure' });
  expect(bodies()).toEqual([expect.stringContaining('❌ Countercheck: the run failed')]);
  expect(bodies()[0]).not.toMatch(/verified|supported|✅/i);

  await relay({ conclusion: 'success', run_attempt: 2 });
  await relay({ conclusion: 'failure', run_attempt: 1 });
  expect(bodies()).toEqual([expect.stringContaining('✅ Countercheck: verified')]);
});

test('says why an accept comment did not count', async () => {
  upload(receiptAt(HEAD), { acceptNotes: ['The comment by @team was edited.'] });
  await relay();
  expect(bodies()).toEqual([expect.stringContaining('The comment by `@team` was edited.')]);
});

test('matrix jobs keep their comments, and each shows its newest receipt', async () => {
  const [old, current, other] = [1, 2, 3].map((duration_ms) => receiptAt(HEAD, { duration_ms }));
  upload(old);
  upload(current);
  upload(other, {
    key: 'f'.repeat(16),
    label: '@everyone',
    pullNumber: 8,
    runUrl: 'http://x.test',
  });
  expect(await relay()).toMatchObject({ status: 0, warnings: [] });
  expect(bodies()).toEqual([other, current].map(({ id }) => expect.stringContaining(id)));
  expect(bodies()[0]).toContain('`@everyone`');
  expect(bodies()[0]).not.toContain('x.test');
});

test('each unusable artifact is named and left out, and a plain comment remains', async () => {
  const good = receiptAt(HEAD, VERIFIED);
  const file = `${good.id}.json`;
  upload({ ...receiptAt(HEAD), verdict: 'verified' });
  upload(receiptAt('b'.repeat(40), VERIFIED));
  upload(receiptAt(HEAD, { verdict: 'splendid' as never }));
  upload(good, { key: 'x --> @everyone' });
  upload(good, {}, { '../extra': 'x' });
  upload(good, {}, { [file]: ' '.repeat(5 * 1024 * 1024) });
  addZip(good.id, zipOf({ [file]: good }));
  addZip(good.id, Buffer.alloc(2 * 1024 * 1024));
  addZip(good.id, Buffer.from('not a zip'));
  const understated = zipOf({
    [file]: ' '.repeat(5e6) + JSON.stringify(good),
    'context.json': { key: KEY },
  });
  understated.writeUInt32LE(100, understated.indexOf('PK\x01\x02') + 24);
  addZip(good.id, understated);

  const run = await relay({ conclusion: 'success' });
  expect(run.status).toBe(0);
  expect(run.warnings.toReversed()).toEqual(
    [
      'edited after it was sealed',
      'another commit',
      'see its "verdict"',
      'context.json is not',
      'must hold just',
      'larger than 4 MiB',
      'must hold just',
      'larger than 1 MiB',
      'invalid zip',
      'is cut off',
    ].map((cause) => expect.stringContaining(cause)),
  );
  expect(bodies()).toEqual([expect.stringContaining('passed. It left no usable receipt')]);
  expect(bodies()[0]).not.toContain('✅');
});

test('no more than twenty artifacts are downloaded', async () => {
  for (let count = 0; count < 25; count++) upload(receiptAt(HEAD));
  expect((await relay()).warnings).toEqual([expect.stringContaining('the newest 20')]);
  expect(github.requests.filter((request) => request.includes('/download/'))).toHaveLength(20);
});

test('a run without a receipt replaces the verdict before it', async () => {
  upload(receiptAt(HEAD, VERIFIED));
  await relay({ conclusion: 'success' });
  github.refuse(/artifacts$/, 403, 'Resource not accessible by integration');
  const run = await relay({ conclusion: 'timed_out', run_attempt: 2 });
  expect(run).toMatchObject({ status: 0, warnings: [expect.stringContaining('`actions: read`')] });
  expect(bodies()).toEqual([expect.stringContaining('failed. It left no usable receipt')]);
});

test.each([{ conclusion: 'cancelled' }, { conclusion: 'skipped' }, { event: 'push' }])(
  'a run with %j posts nothing',
  async (fields) => {
    upload(receiptAt(HEAD));
    expect(await relay(fields)).toMatchObject({ status: 0, warnings: [] });
    expect(github.requests).toEqual([]);
  },
);

test("only the one pull request with the run's commit and repository gets a comment", async () => {
  const [pull] = served.pulls;
  served.pulls.splice(
    0,
    1,
    { ...pull, head: { ...pull.head, sha: 'b'.repeat(40) } },
    { ...pull, head: { ...pull.head, repo: { id: 3 } } },
    { ...pull, head: { ...pull.head, repo: null } },
  );
  expect((await relay()).log).toContain('no open pull request');
  served.pulls.push(pull, { ...pull, number: 8 });
  expect((await relay()).warnings).toEqual([expect.stringContaining('Several open')]);
  expect(bodies()).toEqual([]);
});

test('an event without a run fails the step', async () => {
  const run = await relay({ head_sha: 'main' });
  expect(run).toMatchObject({ status: 1, errors: [expect.stringContaining('head_sha')] });
});
