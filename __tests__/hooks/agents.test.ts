import path from 'node:path';
import { expect, test } from '@jest/globals';
import { writeFiles } from '../support/folders.js';
import { countReceipts, latestReceipt, runHook } from '../support/hooks.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE, oneCheck } from '../support/shop.js';

const CLAIM = 'Done. All tests pass.';
const reason = expect.stringContaining("I couldn't");
const BLOCK = { decision: 'block', reason };
const TOLD = { systemMessage: expect.stringMatching(/^Countercheck: /) };

const claude = (cwd) => ({
  session_id: 's1',
  transcript_path: '/p/s1.jsonl',
  cwd,
  permission_mode: 'default',
  hook_event_name: 'Stop',
  stop_hook_active: false,
  last_assistant_message: CLAIM,
  background_tasks: [],
  session_crons: [],
});
const codex = (cwd) => ({
  session_id: 's1',
  turn_id: 't1',
  transcript_path: null,
  cwd,
  hook_event_name: 'Stop',
  model: 'gpt-x',
  stop_hook_active: false,
  last_assistant_message: CLAIM,
});
const gemini = (cwd) => ({
  session_id: 's1',
  transcript_path: '/p/s.jsonl',
  cwd,
  hook_event_name: 'AfterAgent',
  timestamp: '2026-01-01T00:00:00Z',
  prompt: 'Fix it',
  prompt_response: CLAIM,
  stop_hook_active: false,
});
const hermes = (root) => ({
  hook_event_name: 'pre_verify',
  tool_name: null,
  tool_input: null,
  session_id: 's1',
  cwd: path.dirname(root),
  extra: {
    platform: 'cli',
    model: 'm',
    coding: true,
    attempt: 0,
    final_response: CLAIM,
    changed_paths: [`${root}/broken`],
  },
});
const copilot = (cwd) => ({
  sessionId: 's1',
  timestamp: 1767225600000,
  cwd,
  transcriptPath: `${cwd}/../events.jsonl`,
  stopReason: 'end_turn',
  stop_hook_active: false,
});
const cursor = (root) => ({
  conversation_id: 'c1',
  generation_id: 'g1',
  model: 'm',
  hook_event_name: 'stop',
  cursor_version: '3.0.0',
  workspace_roots: [root],
  user_email: 'user@example.com',
  transcript_path: null,
  status: 'completed',
  loop_count: 0,
});

function brokenRepository() {
  const repo = createRepository(oneCheck('test ! -e broken')).write({ broken: '' });
  const say = (content, more = {}) =>
    JSON.stringify({ type: 'assistant.message', data: { content }, ...more });
  writeFiles(repo.parent, {
    'events.jsonl': [say('Looking.'), say(CLAIM), say('Aside.', { agentId: 'a' })].join('\n'),
  });
  return repo;
}

test.each([
  ['claude-code', 'claude-stop', claude, { ...BLOCK, ...TOLD }, TOLD],
  ['codex', 'codex-stop', codex, { ...BLOCK, ...TOLD }, TOLD],
  ['gemini', 'gemini-after-agent', gemini, { ...BLOCK, ...TOLD }, TOLD],
  ['hermes', 'hermes-pre-verify', hermes, BLOCK, {}],
  ['copilot', 'copilot-stop', copilot, BLOCK, {}],
  ['copilot', 'claude-stop', copilot, BLOCK, {}],
  ['cursor', 'cursor-stop', cursor, { followup_message: reason }, {}],
])('%s gets its own JSON from %s', async (name, hook, payload, blocks, allows) => {
  const repo = brokenRepository();
  if (name === 'cursor')
    await runHook(repo, 'cursor-response', { ...cursor(repo.root), text: CLAIM });
  const first = await runHook(repo, hook, `\ufeff${JSON.stringify(payload(repo.root))}`);
  expect([first.status, JSON.parse(first.stdout)]).toEqual([0, blocks]);
  const receipt = await latestReceipt(repo);
  expect(receipt).toMatchObject({
    agent: { name },
    claim: { text: CLAIM, status: 'contradicted' },
  });
  expect(JSON.stringify(receipt)).not.toContain('user@example.com');

  repo.write({ broken: null, fine: '' });
  const second = await runHook(repo, hook, payload(repo.root));
  expect([second.status, JSON.parse(second.stdout)]).toEqual([0, allows]);
  expect(second.stdout + second.stderr).toContain('Countercheck: VERIFIED');
});

test('Cortex Code is blocked by exit 2, with the reason on stderr', async () => {
  const repo = brokenRepository();
  const payload = { session_id: 's1', cwd: repo.root, hook_event_name: 'Stop' };
  expect(await runHook(repo, 'claude-stop --agent cortex', payload)).toMatchObject({
    status: 2,
    stderr: reason,
  });
});

test("Gemini's claim is its last message, so an early admission excuses nothing", async () => {
  const repo = brokenRepository();
  const said = (content) => JSON.stringify({ type: 'gemini', id: content, content });
  repo.write({ '../chat.jsonl': [said('One test still fails.'), said(CLAIM)].join('\n') });
  const prompt_response = `One test still fails. ils.\n${CLAIM} ss.`;
  const transcript_path = `${repo.parent}/chat.jsonl`;
  const payload = { ...gemini(repo.root), prompt_response, transcript_path };
  const run = await runHook(repo, 'gemini-after-agent', payload);
  expect(JSON.parse(run.stdout).decision).toBe('block');
  expect((await latestReceipt(repo)).claim.text).toBe(CLAIM);
});

test("Cursor's stop waits for its own message, and never takes the one before", async () => {
  const repo = brokenRepository();
  const earlier = { ...cursor(repo.root), generation_id: 'g0', text: "I couldn't fix it." };
  await runHook(repo, 'cursor-response', earlier);
  const stop = runHook(repo, 'cursor-stop', cursor(repo.root));
  await runHook(repo, 'cursor-response', { ...cursor(repo.root), text: CLAIM });
  expect(JSON.parse((await stop).stdout)).toEqual({ followup_message: reason });
  expect((await latestReceipt(repo)).claim.text).toBe(CLAIM);
});

test("a stop of Copilot's subagent is left alone", async () => {
  const repo = brokenRepository();
  const run = await runHook(repo, 'copilot-stop', { ...copilot(repo.root), parentAgentId: 's0' });
  expect(run.stdout).toBe('{}\n');
  expect(countReceipts(repo)).toBe(0);
});

test('a turn that the user aborted is left alone', async () => {
  const repo = brokenRepository();
  const run = await runHook(repo, 'cursor-stop', { ...cursor(repo.root), status: 'aborted' });
  expect([run.stdout, countReceipts(repo)]).toEqual(['{}\n', 0]);
});

test.each([
  ['nothing', () => '', /not JSON/],
  ['a cut-off payload', () => '{"session_id":', /not JSON/],
  ['null', () => 'null', /"session_id"/],
  ['a wrong type', (repo) => ({ ...claude(repo.root), cwd: 7 }), /"cwd"/],
  ['a folder that is no repository', (repo) => claude(repo.parent), /git repository/],
  [
    'a broken check file',
    (repo) => (repo.commit({ [CHECK_FILE]: '[[check' }), claude(repo.root)),
    /checks\.toml/,
  ],
])('%s lets the agent stop, and tells the user', async (_, payload, cause) => {
  const repo = brokenRepository();
  const run = await runHook(repo, 'claude-stop', payload(repo));
  expect([run.status, JSON.parse(run.stdout)]).toEqual([
    0,
    { systemMessage: expect.stringMatching(cause) },
  ]);
});

test("a hook in the user's settings is silent in other projects", async () => {
  const repo = createRepository({ a: '' }).write({ a: 'edited' });
  expect((await runHook(repo, 'claude-stop --if-configured', claude(repo.root))).stdout).toBe(
    '{}\n',
  );
});
