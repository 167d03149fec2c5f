import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readAgentLog } from '../../src/hooks/logs/read.js';
import { cli, verify } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { claudeSession, latestReceipt } from '../support/hooks.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

function save(content, others = {}) {
  const folder = tempFolder();
  writeFiles(folder, { 's1.jsonl': content, ...others });
  return path.join(folder, 's1.jsonl');
}
const read = (content, others?) => readAgentLog(save(content, others), {});
const session = expect.stringMatching(/^[0-9a-f]{16}$/);
const estimated = (usd) => ({ usd: expect.closeTo(usd, 8), source: 'estimated', session });

// At $3 in and $15 out a million, with writes at 1.25 and 2 times the input and reads at a tenth.
const ONE_REQUEST = 0.02955;
const said = (id, text, usage = {}, more = {}, model = 'claude-sonnet-4-5') => ({
  type: 'assistant',
  isSidechain: false,
  ...more,
  message: {
    id,
    model,
    content: [{ type: 'text', text }],
    usage: {
      input_tokens: 100,
      output_tokens: 500,
      cache_read_input_tokens: 20000,
      cache_creation_input_tokens: 3000,
      cache_creation: { ephemeral_5m_input_tokens: 1000, ephemeral_1h_input_tokens: 2000 },
      ...usage,
    },
  },
});
const result = (total_cost_usd, session_id = 's1') => ({
  type: 'result',
  session_id,
  result: 'All tests pass.',
  total_cost_usd,
  modelUsage: { small: { costUSD: 0.001 }, large: { costUSD: 0.02 } },
});

describe('Claude Code', () => {
  test.each([
    ['one line', JSON.stringify(result(0.5))],
    ['indented', JSON.stringify(result(0.5), null, 2)],
    ['an array', JSON.stringify([{ type: 'system' }, result(0.2), result(0.5)], null, 2)],
    ['an array that is cut off', JSON.stringify([result(0.5), result(9)]).slice(0, -9)],
    ['two calls', lines(result(0.3), result(0.2, 's2'))],
    ['a resumed call', lines(result(0.3), result(0.2))],
    ['saved by PowerShell', Buffer.from(`\ufeff${JSON.stringify(result(0.5))}\r\n`, 'utf16le')],
    ['after a warning', `[warn] slow\n${lines(result(0.5))}`],
  ])('a result, %s, gives the reported total', async (_, content) => {
    expect(await read(content)).toEqual({
      agent: 'claude-code',
      model: 'large',
      claim: 'All tests pass.',
      cost: { usd: 0.5, source: 'agent_reported', session },
    });
  });

  test('a transcript counts each message once, subagents included', async () => {
    const transcript =
      lines(said('a', 'Looking.', { output_tokens: 1 }), said('a', 'Still looking.')) +
      '{"type":"assistant","mess\n' +
      lines(
        said('b', 'Fixed.'),
        said('b', 'Tests pass.'),
        said('c', 'Limit.', {}, {}, '<synthetic>'),
      ) +
      '{"type":"assistant"';
    const subagent = lines(
      said('a', 'Replayed.', { output_tokens: 9000 }, { isSidechain: true }),
      said('d', 'Aside.'),
    );
    expect(await read(transcript, { 's1/subagents/agent-1.jsonl': subagent })).toEqual({
      agent: 'claude-code',
      model: 'claude-sonnet-4-5',
      claim: 'Fixed.\nTests pass.',
      cost: estimated(3 * ONE_REQUEST),
    });
  });

  test('each request is priced alone', async () => {
    const usage = {
      input_tokens: 100_000,
      output_tokens: 0,
      cache_read_input_tokens: null,
      cache_creation_input_tokens: null,
      cache_creation: null,
    };
    expect((await read(lines(...['a', 'b', 'c'].map((id) => said(id, 'x', usage))))).cost).toEqual(
      estimated(0.9),
    );
  });

  test('one unknown model makes the cost unknown, whatever total of zero is reported', async () => {
    const log = await read(lines(said('a', 'x'), said('b', 'y', {}, {}, 'home-made'), result(0)));
    expect(log).toMatchObject({ cost: null, warning: expect.stringContaining('"home-made"') });
  });

  test('repeats, order and damaged lines never change the cost', async () => {
    const line = fc.oneof(
      fc.nat(9),
      fc.jsonValue().map((value) => ({ value })),
      fc.nat(200).map((cut) => ({ cut })),
    );
    const check = fc.asyncProperty(fc.array(line, { maxLength: 30 }), async (items) => {
      const whole = (id) => JSON.stringify(said(`m${id}`, 'é😀'));
      const text = [0, ...items].map((item) =>
        typeof item === 'number'
          ? whole(item)
          : 'cut' in item
            ? whole('x').slice(0, item.cut)
            : JSON.stringify(item.value),
      );
      const distinct = new Set([0, ...items.filter((item) => typeof item === 'number')]).size;
      expect((await read(text.join('\n'))).cost).toEqual(estimated(distinct * ONE_REQUEST));
    });
    await fc.assert(check, { seed: 7, numRuns: 40 });
  });
});

describe('Codex', () => {
  // At $1.25 in, $0.125 cached and $10 out a million.
  const usage = (times) => ({
    input_tokens: 10_000 * times,
    cached_input_tokens: 8000 * times,
    output_tokens: 1000 * times,
  });
  const count = (times) => ({
    type: 'event_msg',
    payload: {
      type: 'token_count',
      info: { total_token_usage: usage(times), last_token_usage: usage(1) },
    },
  });

  test('a session skips the events whose total did not move', async () => {
    const log = lines(
      { type: 'turn_context', payload: { model: 'gpt-5' } },
      { type: 'event_msg', payload: { type: 'token_count', info: null } },
      count(1),
      count(1),
      count(2),
      { type: 'event_msg', payload: { type: 'agent_message', message: 'Done.' } },
    );
    expect(await read(log)).toEqual({
      agent: 'codex',
      model: 'gpt-5',
      claim: 'Done.',
      cost: estimated(0.027),
    });
  });

  test('what is written to the cache has its own price', async () => {
    const written = { ...usage(1), cache_write_input_tokens: 1000 };
    const file = save(lines({ type: 'turn.completed', usage: written }));
    // A thousand tokens each at $3, $3.75 and $15 a million, and eight thousand at $0.30.
    const { cost } = await readAgentLog(file, { model: 'claude-sonnet-4-5' });
    expect(cost).toEqual(estimated(0.02415));
  });

  test('exec output is priced only with a model from the user', async () => {
    const file = save(
      lines(
        { type: 'item.completed', item: { type: 'agent_message', text: 'Done.' } },
        { type: 'turn.completed', usage: usage(1) },
      ),
    );
    expect(await readAgentLog(file, {})).toMatchObject({ claim: 'Done.', cost: null });
    expect((await readAgentLog(file, { model: 'gpt-5' })).cost).toEqual(estimated(0.0135));
  });
});

test("Copilot's cost includes its subagents', but its claim and model do not", async () => {
  const usage = { inputTokens: 10_000, cacheReadTokens: 8000, outputTokens: 1000 };
  const request = (id, model, content, more = {}) => [
    { type: 'session.usage_record', id, data: { usage: { model, ...usage } }, ...more },
    { type: 'assistant.message', data: { content }, ...more },
  ];
  const log = lines(
    ...request('1', 'gpt-5', 'Done.'),
    ...request('2', 'gpt-5-codex', 'Aside.', { agentId: 'a' }),
  );
  expect(await read(log)).toEqual({
    agent: 'copilot',
    model: 'gpt-5',
    claim: 'Done.',
    cost: estimated(0.027),
  });
});

describe('Gemini CLI', () => {
  const model = 'gemini-2.5-pro';
  const message = (id, output = 600) => ({
    id,
    type: 'gemini',
    model,
    content: `Said ${id}.`,
    tokens: { input: 10_000, cached: 8000, output, thoughts: 400 },
  });
  const summary = {
    response: 'Said b.',
    stats: {
      models: {
        [model]: {
          tokens: { input: 4000, prompt: 20_000, cached: 16_000, candidates: 1200, thoughts: 800 },
        },
      },
    },
  };

  test.each([
    [
      'a session',
      lines({ sessionId: 'p' }, message('b', 9000), { $set: {} }, message('b')),
      { 'p/sub.jsonl': lines(message('a')) },
    ],
    [
      'an older session',
      JSON.stringify({ sessionId: 'p', messages: [message('a'), message('b')] }, null, 2),
      {},
    ],
    ['a summary', JSON.stringify(summary, null, 2), {}],
  ])('%s', async (_, content, others) => {
    expect(await read(content, others)).toEqual({
      agent: 'gemini',
      model,
      claim: 'Said b.',
      cost: estimated(0.027),
    });
  });
});

describe('through the bundle', () => {
  const changed = () => createRepository(oneCheck('true')).write({ a: '' });

  test('--agent-log fills in what the flags leave out', async () => {
    const [repo, log] = [changed(), save(lines(said('a', 'All tests pass.')))];
    expect((await cli(repo, ['verify', '--agent-log', log])).stdout).toMatch(
      /claude-sonnet-4-5[^]*\$0\.029\d \(estimated\)/,
    );
    const { receipt } = await verify(repo, [
      '--agent-log',
      log,
      '--cost-usd',
      '2',
      '--claim',
      'Mine.',
    ]);
    expect(receipt).toMatchObject({
      claim: { text: 'Mine.' },
      cost: { usd: 2, source: 'reported' },
    });
  });

  test.each([
    [() => 'missing.jsonl', /does not exist/],
    [() => '.', /is a folder/],
    [() => save('hello\n'), /holds no message/],
  ])('a bad log is refused', async (file, cause) => {
    expect(await cli(changed(), ['verify', '--agent-log', file()])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(cause),
    });
  });

  test('a hook prices the transcript', async () => {
    const repo = changed();
    await claudeSession(repo).stop('Done.', {
      transcript_path: save(lines(said('a', 'Earlier.'))),
    });
    expect(await latestReceipt(repo)).toMatchObject({
      claim: { text: 'Done.' },
      cost: estimated(ONE_REQUEST),
    });
    repo.write({ a: 'more' });
    await claudeSession(repo).stop('Done.', {
      transcript_path: save(lines(said('a', 'x'), said('b', 'y'))),
    });
    expect((await latestReceipt(repo)).cost).toEqual({
      ...estimated(2 * ONE_REQUEST),
      earlier_usd: ONE_REQUEST,
    });
  });
});

describe("a cost's session", () => {
  const sessionOf = async (content) => (await read(content)).cost?.session;

  test('stays the same as a transcript grows', async () => {
    const grown = lines(said('a', 'x'), said('b', 'y'));
    expect(await sessionOf(grown)).toBe(await sessionOf(lines(said('a', 'x'))));
  });

  test('stays the same when Gemini rewrites its file', async () => {
    const message = (id) => ({ id, type: 'gemini', model: 'gemini-2.5-pro', tokens: { input: 9 } });
    const file = (...ids) => JSON.stringify({ sessionId: 's1', messages: ids.map(message) });
    const first = await sessionOf(file('a'));
    expect(first).toEqual(session);
    expect(await sessionOf(file('a', 'b'))).toBe(first);
  });

  test('differs for a resumed call, whose total starts again', async () => {
    expect(await sessionOf(lines(result(0.5)))).not.toBe(await sessionOf(lines(result(0.7))));
  });
});
