import { expect, test } from '@jest/globals';
import { checkCoverageAndForbid } from '../../src/checks/scan/scan.js';
import { parseCheckFile } from '../../src/config/parse.js';
import { ObjectStore } from '../../src/git/object-store.js';
import { openRepository } from '../../src/git/repository.js';
import { cli, verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

const LIST = '.countercheck/tables.txt';
const forbid = (more = '', paths = 'src/**/*.js') =>
  `[[forbid]]\nname = "old"\npattern = 'legacy\\(.*\\)$'\npaths = ["${paths}"]\n${more}\n`;
const coverage = (name = 'tables', items = LIST, paths = '**/*.sql') =>
  `[[coverage]]\nname = "${name}"\nitems = "${items}"\npaths = ["${paths}"]\npattern = '\\b{item}\\b'\n`;
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

test('forbidden text is shown however it is saved or linked, with secrets masked', async () => {
  const check = '[[check]]\nname = "c"\nrun = "true"\npass_env = ["TOKEN"]\n';
  const repo = createRepository({
    [CHECK_FILE]: forbid('message = "Call modern()."') + check,
    'src/ok.js': 'modern()\n',
    'attic/old.js': 'legacy(0)\n',
  });
  expect((await verify(repo)).receipt.verdict).toBe('verified');
  repo.write({
    'src/crlf.js': '// a\r\n  legacy("hunter2-hunter2")\r\n',
    'src/nul.js': '//\0\nlegacy(2)\n',
    'src/wide.js': utf16('\r\n\r\nlegacy(3)\r\n'),
    'src/x.min.js': `${'x;'.repeat(1e6)}legacy(\x1b[2J4)`,
  });
  repo.sh('ln -s ../attic src/lib; ln -s crlf.js src/same.js; ln -s . src/loop');
  const run = await cli(repo, ['verify'], { env: { TOKEN: 'hunter2-hunter2' } });
  expect(run.status).toBe(2);
  expect(run.stdout).toContain(
    [
      'forbid rule "old" matches 5 lines in 5 files: Call modern().',
      'src/crlf.js:2: legacy("***")',
      'src/nul.js:2: legacy(2)',
      'src/wide.js:3: legacy(3)',
      `src/x.min.js:1: …${'x;'.repeat(20)}legacy(4)`,
      'attic/old.js:1 (linked as src/lib/old.js): legacy(0)',
    ].join('\n      '),
  );
});

test('scope "added" blames copies and files brought in, not old, indented or moved lines', async () => {
  const repo = createRepository({
    [CHECK_FILE]: forbid('scope = "added"'),
    'src/edited.js': 'legacy(1)\n',
    'src/moved.js': 'legacy(2)\n',
    'src/reworked.js': 'legacy(3)\n',
    'attic/old.js': 'legacy(4)\n',
  });
  repo.sh('mv src/moved.js src/z.js; rm src/reworked.js');
  repo.write({ 'src/edited.js': '{\r\n  legacy(1)\r\n}\r\n', 'src/new.js': '//\nlegacy(3)\n' });
  expect((await verify(repo)).receipt.verdict).toBe('verified');
  repo.write({ 'src/edited.js': 'legacy(1)\nlegacy(1)\n', 'src/copy.js': '//\nlegacy(2)\n' });
  repo.sh('mv attic/old.js src');
  expect((await verify(repo)).receipt.reasons).toMatchObject([
    {
      code: 'forbidden_text',
      details: [
        'src/copy.js:2: legacy(2)',
        'src/edited.js:2: legacy(1)',
        'src/old.js:1: legacy(4)',
      ],
    },
  ]);
});

test('coverage takes its list from the base, and neither the list nor a link covers it', async () => {
  const items = '.countercheck/tables.sql';
  const repo = createRepository({
    [CHECK_FILE]: coverage('tables', items),
    [items]: utf16('# tables\r\na1\r\na10\r\n"b.c";;\r\n'),
    'notes.txt': 'a1 b.c\n',
  });
  repo.write({ 'up.sql': 'a10 bxc\n', [items]: 'a10\na1 b.c\n' });
  repo.sh('ln -s notes.txt notes.sql; ln -s a1 a1.sql');
  expect((await verify(repo)).receipt.reasons[0]).toMatchObject({
    code: 'coverage_missing',
    message: 'the coverage rule "tables" finds no match for 2 of 3 items in 1 file at **/*.sql',
    details: [`${items}:2: a1`, `${items}:4: b.c`],
  });
  repo.sh('git checkout -q .countercheck; echo "a1, b.c" > more.sql');
  expect((await verify(repo)).receipt.verdict).toBe('verified');
});

test('a list saved in Windows-1252 keeps its letters apart, and old lines are named as such', async () => {
  const repo = createRepository({
    [CHECK_FILE]: forbid() + coverage(),
    [LIST]: Buffer.from('M\xfcller\r\nM\xf6ller\r\n', 'latin1'),
    'src/old.js': 'legacy(1)\n',
  });
  expect((await verify(repo.write({ 'a.sql': 'Müller' }))).receipt.reasons).toMatchObject([
    { message: expect.stringContaining('1 file that the change leaves alone') },
    { details: [`${LIST}:2: Möller`] },
  ]);
});

test('a rule with nothing to read, or a file too large to read, does not pass', async () => {
  const repo = createRepository({
    [CHECK_FILE]: [
      forbid('', 'scr'),
      forbid().replace('old', 'large'),
      coverage('empty'),
      coverage('lost', '.countercheck/lost.txt'),
    ].join(''),
    [LIST]: '# none yet\n',
  });
  repo.write({ 'src/large.js': Buffer.alloc(64 * 1024 * 1024 + 1, 'x') });
  const { status, receipt } = await verify(repo);
  expect(status).toBe(3);
  expect(receipt.reasons.map(({ message }) => message)).toEqual([
    expect.stringContaining('finds no file at scr'),
    expect.stringContaining('did not read src/large.js'),
    expect.stringContaining('tables.txt has no items'),
    expect.stringContaining('lost.txt is not a file of the base'),
  ]);
});

test('a scan that runs out of time stops in mid-line, and neither passes nor accuses', async () => {
  const slow = `[[forbid]]\nname = "slow"\npattern = '1.{999}.{999}x'\npaths = ["a.sql"]\n`;
  const digits = Array.from({ length: 200_000 }, (_, n) => n.toString(2)).join('');
  const repo = createRepository({ [LIST]: 'a1\n', 'a.sql': digits, 'b.sql': 'a1' });
  const repository = await openRepository(repo.root, process.env);
  const store = new ObjectStore(`${repo.parent}/store`, repository, process.env);
  const tree = repo.sh('git rev-parse HEAD');
  const snapshot = { tree, baseTree: tree, changes: [], lfsPointers: [] };
  const rules = parseCheckFile(Buffer.from(slow + coverage()), CHECK_FILE);
  const source = { store, snapshot, rulesTree: tree, seconds: 0.5 };
  const stopped = { findings: [{ code: 'scan_timed_out', verdict: 'unverified' }] };
  expect(await checkCoverageAndForbid(rules, source)).toMatchObject([stopped, stopped]);
});
