import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, test } from '@jest/globals';
import { cli, verify } from '../support/cli.js';
import { imitateMac } from '../support/mac.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

const ALLOWED = 'allow_side_effects = true';
const FULL = ['--proof', 'full'];

const check = (name: string, more = '', run = `python3 -m unittest discover -s ${name} -t .`) =>
  `[[check]]\nname = "${name}"\nrun = '${run}'\n${more}\n`;
const rules = (checks: string, proof = '') =>
  `protected = ["unit", "live"]\ncanary = false\n${checks}[proof]\nbudget_secs = 600\n${proof}\n`;
const testFile = (...bodies: string[]) =>
  `import os, tempfile, unittest\nimport app\nclass T(unittest.TestCase):\n${bodies
    .map((body, at) => `    def test_${at}(self):\n        ${body}\n`)
    .join('')}`;

/** `checks` is given a folder outside the repository, which holds the file `keep`. */
function createApp(checks: (outside: string) => string, proof = '', base = {}) {
  const repo = createRepository({
    '.gitignore': '__pycache__',
    'app.py': '',
    'unit/__init__.py': '',
    'unit/test_old.py': testFile('self.assertTrue(app)'),
    'live/__init__.py': '',
    'live/test_old.py': testFile('self.assertTrue(app)'),
    ...base,
  });
  const outside = `${repo.parent}/outside`;
  repo.commit({ [CHECK_FILE]: rules(checks(outside), proof), '../outside/keep': 'kept' });
  return { repo, outside };
}

const reasonsOf = ({ not_measured }) => not_measured.map(({ reason }) => reason).join('\n');

describeWith(['python3', 'sandbox'], 'proof, where a check can reach lasting state', () => {
  const UNGUARDED = 'import os\ndef wipe(file):\n    os.remove(file)\n';
  const GUARDED = UNGUARDED.replace(
    '    os',
    '    if file.endswith("keep"):\n        return 1\n    os',
  );
  function createWipe(more: (outside: string) => string, proof = '') {
    const { repo, outside } = createApp((it) => check('unit', more(it)), proof, {
      'app.py': UNGUARDED,
    });
    const body = `self.assertEqual(app.wipe("${outside}/keep"), 1); self.assertTrue(os.listdir("${outside}"))`;
    const wipes = 'open("f", "w").close(); app.wipe("f"); self.assertFalse(os.path.exists("f"))';
    return repo.write({ 'app.py': GUARDED, 'unit/test_new.py': testFile(body, wipes) });
  }
  const writes = (outside: string) => `writes = ["${outside}"]`;

  test.each([
    ['writes', writes, []],
    ['no sandbox', () => '', ['--sandbox', 'none']],
  ])("runs neither a bug nor the base's source with %s", async (_, more, flags) => {
    const repo = createWipe(more);
    const { status, receipt } = await verify(repo, [...FULL, ...flags, '--claim', 'Fixed it.']);
    expect(repo.read('../outside/keep')).toBe('kept');
    expect(status).toBe(0);
    expect(receipt.proof).toMatchObject({
      status: 'not_measured',
      gaps: [],
      lines: { changed: 2, run: 2 },
      mutants: { tried: 0, untried: 2 },
    });
    expect(reasonsOf(receipt.proof)).toContain(ALLOWED);
  });

  test('sends no request that the change itself does not', async () => {
    const paths = new Set<string>();
    const server = createServer((request, response) =>
      response.end(String(paths.add(request.url).size)),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { repo } = createApp(() => check('unit', 'network = true'));
    repo.write({
      'app.py': `from urllib.request import urlopen\ndef purge(table, dry):\n    if dry:\n        return 0\n    return urlopen("${url}/" + table).status\n`,
      'unit/test_new.py': testFile(
        'self.assertEqual([app.purge("users", True), app.purge("scratch", False)], [0, 200])',
      ),
    });
    await verify(repo, FULL).finally(() => server.close());
    expect([...paths]).toEqual(['/scratch']);
  });

  test('tells what to set where proof is required, and takes that from the base alone', async () => {
    const repo = createWipe(writes, 'require = "partial"');
    const { codes, receipt } = await verify(repo, FULL);
    expect(codes).toEqual(['proof_required']);
    expect(receipt.reasons[0].message).toContain(ALLOWED);
    expect((await cli(repo, ['show'])).stdout).toContain('allow_side_effects');
    repo.write({ [CHECK_FILE]: `${repo.read(CHECK_FILE)}${ALLOWED}\n` });
    expect((await verify(repo, FULL)).receipt.proof.mutants.tried).toBe(0);
  });

  test('plants bugs once the base allows it, in a copy of the `writes` folder', async () => {
    const repo = createWipe(writes, ALLOWED);
    expect((await verify(repo, FULL)).receipt.proof).toMatchObject({
      status: 'proven',
      counts: { red_to_green: 1 },
      mutants: { tried: 4, caught: 4 },
    });
    expect(repo.read('../outside/keep')).toBe('kept');
  });

  describeWith(['bwrap'], 'a build into `writes`', () => {
    test.each([
      ['bubblewrap', () => ({}), [], 1],
      ['Seatbelt', () => imitateMac().env, [], 1],
      ['no sandbox', () => ({}), ['--sandbox', 'none'], 0],
    ])('keeps nothing of proof, under %s', async (_, env, flags, caught) => {
      const { repo } = createApp(
        (it) =>
          check('build', writes(it), `cp -p app.py ${it}/built.py`) +
          check(
            'unit',
            `${writes(it)}\nenv = { PYTHONPATH = "${it}", PYTHONDONTWRITEBYTECODE = "1" }`,
          ),
        ALLOWED,
      );
      repo.write({
        'app.py': 'def double(n):\n    return n + n\n',
        'unit/test_new.py': testFile('import built; self.assertEqual(built.double(3), 6)'),
      });
      const { proof } = (await verify(repo, [...FULL, ...flags], { env: env() })).receipt;
      expect(proof).toMatchObject({ gaps: [], mutants: { caught } });
      expect(repo.sh('grep -rl countercheck ../outside || find ../outside -newermt now')).toBe('');
    });
  });

  describe('beside checks that cannot', () => {
    const source = ['a', 'b', 'c'].map((name) => `def ${name}(n):\n    return n + n\n`).join('');

    test('uses those, and finds no gap in what only the other check holds', async () => {
      const { repo } = createApp(() => check('live', 'network = true') + check('unit'));
      repo.write({
        'app.py': source,
        'unit/test_new.py': testFile('self.assertEqual(app.a(3), 6); app.b(3); app.c(3)'),
        'live/test_new.py': testFile('self.assertEqual(app.b(3), 6)'),
      });
      expect((await verify(repo, FULL)).receipt.proof).toMatchObject({
        status: 'partial',
        red_to_green: ['unit.test_new.T.test_0'],
        mutants: { tried: 2, caught: 1, untried: 1 },
        gaps: [{ code: 'mutant_survived', line: 6 }],
      });
    });

    test('leaves out a step before the tests, which can still prove the change', async () => {
      const { repo } = createApp(
        (it) => check('note', writes(it), `cat app.py >> ${it}/seen`) + check('unit'),
      );
      repo.write({
        'app.py': 'def a(n):\n    return n + n\n',
        'unit/test_new.py': testFile('self.assertEqual(app.a(3), 6)'),
      });
      expect((await verify(repo, FULL)).receipt.proof.status).toBe('proven');
      expect(repo.read('../outside/seen')).not.toContain('countercheck');
    });

    test('credits nothing to tests that fail for want of that step', async () => {
      const { repo } = createApp(
        () => check('fetch', 'network = true', 'touch data') + check('unit'),
      );
      repo.write({
        'app.py': 'def a(n):\n    return n + n\n',
        'unit/test_new.py': testFile('self.assertTrue(os.path.exists("data")); app.a(3)'),
      });
      expect((await verify(repo, FULL)).receipt.proof).toMatchObject({
        status: 'not_measured',
        red_to_green: [],
        gaps: [],
      });
    });
  });
});

describeWith(['python3', 'sandbox'], 'state that a run of proof leaves', () => {
  const SOURCE = 'def a(n):\n    return n + n\ndef b(n):\n    return n + n\n';
  const HOLDS_A = 'self.assertEqual(app.a(3), 6); app.b(3)';
  const prove = async (files: object, base = {}, flags: string[] = [], proof = '') => {
    const { repo } = createApp(() => check('unit'), proof, base);
    return (await verify(repo.write({ 'app.py': SOURCE, ...files }), [...FULL, ...flags])).receipt
      .proof;
  };

  test.each([
    [
      'the temp and home folders',
      'os.mkdir(tempfile.gettempdir() + "/db"); os.mkdir(os.path.expanduser("~/db"))',
    ],
    ['the copy', 'os.mkdir("db"); os.remove("data/seed"); os.rmdir("data")'],
    ['the builds', 'os.makedirs("target/debug/db")'],
  ])('in %s fails no later run', async (_, leave) => {
    const files = { 'unit/test_new.py': testFile(HOLDS_A, leave) };
    expect(await prove(files, { 'data/seed': '' })).toMatchObject({
      mutants: { tried: 2, caught: 1, untried: 0 },
      gaps: [{ code: 'mutant_survived', line: 4 }],
    });
  });

  test('is no evidence where it cannot be put back', async () => {
    const proof = await prove({ 'unit/test_new.py': testFile(HOLDS_A, 'os.mkdir(".git/db")') });
    expect(proof).toMatchObject({
      status: 'partial',
      mutants: { caught: 1, untried: 1 },
      gaps: [],
    });
  });

  test('does not pass from one mutant to the next through a lasting folder', async () => {
    const { repo, outside } = createApp(() => check('unit'), ALLOWED);
    const lock = `"${outside}/lock"`;
    const clears = `if os.path.exists(${lock}): os.rmdir(${lock}); self.fail()`;
    const leaves = `os.mkdir(${lock}); ${HOLDS_A}; os.rmdir(${lock})`;
    repo.write({ 'app.py': SOURCE, 'unit/test_new.py': testFile(clears, leaves) });
    const { files } = (await verify(repo, [...FULL, '--sandbox', 'none'])).receipt.proof;
    expect(files[0].lines[1]).toMatchObject({ line: 4, state: 'survived' });
  });

  test('does not pass from one mutant to another in the same run', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const proof = await prove({
      'app.py': names.map((name) => `def ${name}(n):\n    return n + n\n`).join(''),
      'unit/test_new.py': testFile(
        'os.mkdir("lock"); self.assertEqual(app.a(3), 6); os.rmdir("lock")',
        'app.b(3); self.assertFalse(os.path.exists("lock"))',
        'self.assertEqual(app.c(3), 6)',
        'self.assertEqual(app.d(3), 6)',
      ),
    });
    expect(proof.mutants).toEqual({ tried: 4, caught: 3, untried: 0 });
    expect(proof.gaps).toMatchObject([{ code: 'mutant_survived', line: 4 }]);
  });
});

describeWith(['python3', 'bwrap'], 'a mutant that runs away', () => {
  // Each loop ends by itself, far past the bounds, and its test then passes.
  test.each([
    ['memory', 'held.append(b"x" * (8 << 20)); time.sleep(.005)'],
    ['disk', 'open("f", "ab").write(b"x" * (4 << 20)); time.sleep(.005)'],
    [
      'a RAM-backed folder',
      'os.posix_fallocate(os.open("/dev/shm/%d" % n, os.O_CREAT | os.O_RDWR), 0, 8 << 20); time.sleep(.005)',
    ],
  ])('is stopped before it fills %s', async (_, step) => {
    const source = `import os, time\nheld = []\ndef fill():\n    for n in range(size()):\n        ${step}\n`;
    const { repo } = createApp(() => check('unit'), '', { 'app.py': source });
    repo.write({
      'app.py': `${source}def size():\n    return 50 - 49\n`,
      'unit/test_new.py': testFile('self.assertIsNone(app.fill())'),
    });
    expect((await verify(repo, FULL)).receipt.proof.mutants).toMatchObject({ tried: 1, caught: 1 });
  });

  test('is not one that needs what the change itself does', async () => {
    const { repo } = createApp(() => check('unit'));
    const hungry =
      'import time; held = b"x" * (300 << 20); open("f", "wb").write(held[:130 << 20]); time.sleep(.3)';
    repo.write({
      'app.py': 'def a(n):\n    return n + n\n',
      'unit/test_new.py': testFile(`app.a(3); ${hungry}; self.assertTrue(held)`),
    });
    expect((await verify(repo, FULL)).receipt.proof.gaps).toMatchObject([
      { code: 'mutant_survived' },
    ]);
  });
});
