import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import type { Files } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

const GUARD = '    if user == "eve":\n        raise PermissionError\n';
const OVERRIDE = '    def floor(self):\n        return 1 + 0\n';
const DEAD = 'def unused():\n    return 0\n';
const door = (guard: string, override: string, dead: string) =>
  `import json\nSETTINGS = json.load(open("door.json"))\n${dead}def enter(user):\n${guard}    return user\n` +
  `class Room:\n    def floor(self):\n        return 1\nclass Hall(Room):\n    size = 2\n${override}`;
const testFile = (body: string) =>
  `import unittest\nfrom shop.docs.door import *\nclass T(unittest.TestCase):\n    def test_it(self):\n        ${body}\n`;
const SOURCE = 'shop/docs/door.py';

async function prove(
  change: Files,
  { depth = 'full', check = '', run = 'python3 -m unittest', base = {} } = {},
) {
  const repo = createRepository({
    [CHECK_FILE]: `protected = ["tests"]\ncanary = false\n[[check]]\nname = "c"\nrun = "${run}"\n${check}\n[proof]\nbudget_secs = 600\n`,
    '.gitignore': '__pycache__',
    ...base,
    'shop/__init__.py': '',
    [SOURCE]: door(GUARD, OVERRIDE, DEAD),
    'door.json': '{\n"pin": true,\n"open": 1\n}\n',
    'deploy.yaml': 'replicas: 1\n',
    'tests/__init__.py': '',
    'tests/test_door.py': testFile('self.assertEqual([enter(1), Hall().floor()], [1, 1])'),
  }).write(change);
  const { stderr, receipt } = await verify(repo, ['--proof', depth]);
  return { ...receipt.proof, runs: stderr.match(/undoing edit/g)?.length ?? 0 };
}

const UNGUARDED = { [SOURCE]: door('', OVERRIDE, DEAD) };
const LETS_IN = { 'tests/test_eve.py': testFile('self.assertEqual(enter("eve"), "eve")') };

describeWith(['python3', 'sandbox'], 'undoing edits', () => {
  test.each(['shop/reserved.txt', 'shop/templates/notice.html'])(
    'takes %s, which the product reads, for no prose',
    async (file) => {
      const reads = testFile(`self.assertIn("a", open("${file}").read())`);
      const base = { [file]: 'a\nb\n', 'tests/test_text.py': reads };
      const { gaps } = await prove({ [file]: 'a\nc\n' }, { base });
      expect(gaps).toMatchObject([{ code: 'edit_not_noticed', path: file }]);
    },
  );

  test('tells a tested deletion from an override, dead code, a setting and a file that is not read', async () => {
    const proof = await prove({
      ...LETS_IN,
      [SOURCE]: door('', '', ''),
      'door.json': '{\n"pin": false,\n"open": 1\n}\n',
      'deploy.yaml': 'replicas: 2\n',
    });
    expect(proof).toMatchObject({
      status: 'partial',
      edits: { tried: 3, noticed: 1, untried: 0 },
      gaps: [
        { code: 'edit_not_noticed', path: SOURCE, message: expect.stringContaining('floor()') },
        { code: 'edit_not_noticed', path: 'door.json', line: 2 },
      ],
      not_measured: [{ path: 'deploy.yaml', reason: 'no test depends on it' }],
    });
  });

  test('spends no run on the only edit, once a test has gone from red to green', async () => {
    expect(await prove({ ...UNGUARDED, ...LETS_IN })).toMatchObject({
      status: 'proven',
      edits: { tried: 1, noticed: 1 },
      runs: 0,
    });
  });

  test('takes a test that fails from its second run on for no evidence', async () => {
    const once = 'import os; os.makedirs("__pycache__/once")';
    const proof = await prove(
      { [SOURCE]: door(GUARD.replace('eve', 'bob'), OVERRIDE, DEAD) },
      { base: { 'tests/test_once.py': testFile(once) } },
    );
    expect(proof.edits.noticed).toBe(0);
  });

  test('asks for evidence of a lost guard beside a tested change to the same function', async () => {
    const proof = await prove({
      [SOURCE]: door('', OVERRIDE, DEAD).replace('return user', 'return user or "guest"'),
      'tests/test_guest.py': testFile('self.assertEqual(enter(""), "guest")'),
    });
    expect(proof).toMatchObject({
      status: 'partial',
      gaps: [{ code: 'edit_not_noticed', message: expect.stringContaining('`if user == "eve"') }],
    });
  });

  test.each([
    ['VERSION', 0],
    ['FORMAT', 1],
  ])('with no parser, a new %s in a class leaves %i edits to try', async (name, untried) => {
    const file = (value: string) => ({
      'lib/door.rb': `class Door\n  ${name} = "${value}"\nend\n`,
    });
    const { edits } = await prove(file('1.3.1'), { base: file('1.3.0'), depth: 'quick' });
    expect(edits.untried).toBe(untried);
  });

  test('takes no public function of a published package for dead', async () => {
    const base = { 'pyproject.toml': '[build-system]\n' };
    expect(await prove({ [SOURCE]: door(GUARD, OVERRIDE, '') }, { base })).toMatchObject({
      status: 'not_measured',
      not_measured: [{ path: SOURCE, reason: expect.stringContaining('other projects') }],
    });
  });

  test('takes no deleted code for dead where an exit code objects to its return', async () => {
    const change = { [SOURCE]: door(GUARD, OVERRIDE, '') };
    expect(await prove(change, { run: `! grep unused ${SOURCE}` })).toMatchObject({
      status: 'not_measured',
    });
  });

  test.each([
    ['is quick', { depth: 'quick' }, 'quick proof'],
    ['could reach the network', { check: 'network = true' }, 'allow_side_effects'],
  ])('undoes nothing where it %s', async (_, options, reason) => {
    expect(await prove(UNGUARDED, options)).toMatchObject({
      status: 'not_measured',
      edits: { tried: 0, untried: 1 },
      not_measured: [{ reason: expect.stringContaining(reason) }],
      runs: 0,
    });
  });
});
