import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { start, userEnv } from '../support/cli.js';
import { writeFiles } from '../support/folders.js';
import { claudeSession, ownHome, runHook } from '../support/hooks.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const SETTINGS = '.claude/settings.json';
const hook = (repo, args) => runHook(repo, args, '', { cwd: repo.root });

test.each([
  ['claude-code', SETTINGS, { Stop: [{ hooks: [{ type: 'command', timeout: 900 }] }] }],
  ['cortex', '.cortex/settings.json', { Stop: [{ hooks: [{ timeout: 900 }] }] }],
  ['codex', '.codex/hooks.json', { Stop: [{ hooks: [{ timeout: 900 }] }] }],
  ['gemini', '.gemini/settings.json', { AfterAgent: [{ hooks: [{ timeout: 900_000 }] }] }],
  ['cursor', '.cursor/hooks.json', { stop: [{ timeout: 900 }], afterAgentResponse: [{}] }],
  ['copilot', '.github/hooks/countercheck.json', { agentStop: [{ timeoutSec: 900 }] }],
])('%s: install, repeat, status and uninstall', async (agent, file, hooks) => {
  const repo = createRepository(oneCheck('true'));
  expect((await hook(repo, `install --agent ${agent} --yes`)).status).toBe(0);
  const written = repo.read(file);
  expect(JSON.parse(written)).toMatchObject({ hooks });
  expect(written).not.toMatch(/npx|dlx/);
  await hook(repo, `install --agent ${agent} --yes`);
  expect(repo.read(file)).toBe(written);
  expect((await hook(repo, 'status')).stdout).toMatch(
    new RegExp(`^${agent} +installed .* 900 s`, 'm'),
  );
  await hook(repo, `uninstall --agent ${agent} --yes`);
  expect(repo.read(file)).not.toContain('hook ');
});

test('the installed command runs in a shell, and other settings keep their form', async () => {
  const theirs = {
    model: 'm',
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] },
  };
  const before = `\ufeff${JSON.stringify(theirs, null, '\t').replaceAll('\n', '\r\n')}\r\n`;
  const repo = createRepository({ ...oneCheck('test ! -e broken'), [SETTINGS]: before });
  await hook(repo, 'install --agent claude --yes');
  const { hooks } = JSON.parse(repo.read(SETTINGS).slice(1));
  expect(hooks.Stop[0]).toEqual(theirs.hooks.Stop[0]);

  repo.commit();
  repo.write({ broken: '' });
  const input = JSON.stringify({ session_id: 's', cwd: repo.root });
  const run = await start(['sh', '-c', hooks.Stop[1].hooks[0].command], {
    env: userEnv(repo, ownHome(repo)),
    input,
  }).done;
  expect(JSON.parse(run.stdout).decision).toBe('block');

  await hook(repo, 'uninstall --agent claude --yes');
  expect(repo.read(SETTINGS)).toBe(before);
});

test('where Countercheck is missing, every installed command exits 0 and blocks nothing', async () => {
  const repo = createRepository(oneCheck('true')).write({ '../bin/countercheck': '#!/bin/sh' });
  const env = { PATH: `${repo.parent}/bin:${process.env.PATH}` };
  await runHook(repo, 'install --agent gemini --yes', '', { cwd: repo.root, env });
  const { hooks } = JSON.parse(repo.read('.gemini/settings.json'));
  const answers = {};
  for (const event of Object.keys(hooks)) {
    const command = hooks[event][0].hooks[0].command;
    const run = await start(['/bin/sh', '-c', command], { env: { PATH: '/nowhere' } }).done;
    expect(run.status).toBe(0);
    answers[event] = JSON.parse(run.stdout);
  }
  expect(answers).toEqual({
    SessionStart: {},
    BeforeAgent: {},
    AfterAgent: { systemMessage: expect.stringContaining('nothing was checked') },
  });
});

test('status says when each hook last ran, and what to do about one that never did', async () => {
  const repo = createRepository(oneCheck('true'));
  await hook(repo, 'install --agent claude --yes');
  expect((await hook(repo, 'status --agent claude')).stdout).toMatch(
    /Stop never\n +NOT RUN: .*top folder/,
  );
  await claudeSession(repo).stop('Hello.');
  const { stdout } = await hook(repo, 'status --agent claude');
  expect(stdout).toContain('UserPromptSubmit never, Stop just now');
  expect(stdout).not.toContain('NOT RUN');
});

test("Hermes gets both timeouts in the user's YAML, whose comments stay", async () => {
  const repo = createRepository(oneCheck('true'));
  writeFiles(repo.parent, {
    'home/.hermes/config.yaml': '# mine\nmodel: m # the best\nhooks: {}\n',
  });
  expect((await hook(repo, 'install --agent hermes --yes')).stderr).toContain('--scope user');
  await hook(repo, 'install --agent hermes --scope user --yes');
  const text = readFileSync(path.join(repo.parent, 'home/.hermes/config.yaml'), 'utf8');
  expect(text).toContain('# mine\nmodel: m # the best\n');
  expect(parse(text)).toMatchObject({
    hooks: { pre_verify: [{ timeout: 300 }] },
    plugins: { hook_callback_timeout: 310 },
  });
});

test('nothing is written on a dry run, or without consent', async () => {
  const repo = createRepository(oneCheck('true'));
  expect((await hook(repo, 'install --agent claude --dry-run')).stdout).toContain('claude-stop');
  expect(await hook(repo, 'install --agent claude')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--yes'),
  });
  expect(existsSync(path.join(repo.root, '.claude'))).toBe(false);
});

test.each([
  '{"model": "m",',
  '[]',
  '{"hooks": {}, "hooks": {}}',
  '{"hooks": []}',
  '{"hooks": {"Stop": "x"}}',
])('the broken settings %s are refused untouched', async (text) => {
  const repo = createRepository({ [SETTINGS]: text });
  const run = await hook(repo, 'install --agent claude --yes');
  expect(run).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/settings\.json .*left as it is/),
  });
  expect(repo.read(SETTINGS)).toBe(text);
});

test('a command that the user has joined with the hook is kept', async () => {
  const Stop = [{ hooks: [{ command: './notify.sh; countercheck hook claude-stop' }] }];
  const repo = createRepository({ [SETTINGS]: JSON.stringify({ hooks: { Stop } }) });
  expect((await hook(repo, 'install --agent claude --yes')).status).toBe(0);
  expect((await hook(repo, 'uninstall --agent claude --yes')).status).toBe(1);
  expect(JSON.parse(repo.read(SETTINGS)).hooks.Stop).toEqual(Stop);
});
