import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

async function verdictsOfThreeRuns(repo) {
  const verdicts: string[] = [];
  while (verdicts.length < 3) verdicts.push((await verify(repo)).receipt.verdict);
  return verdicts;
}

/** `built` is made from `source`, and the check passes while it says "good". */
const makefile = (built, source) =>
  `test: ${built}\n\tgrep good ${built}\n${built}: ${source}\n\tcp ${source} ${built}\n`;

describeWith(['sandbox', 'change-times', 'make'], 'Make, with a committed generated file', () => {
  // git writes files in the order of their names, so both orders are tried.
  const names = [
    ['a-built', 'z-source'],
    ['z-built', 'a-source'],
  ];
  const createProject = (built, source, more = '') =>
    createRepository({
      ...oneCheck('make test', more),
      Makefile: makefile(built, source),
      [built]: 'good\n',
      [source]: 'good\n',
    });

  test.each(names)('rebuilds %s in every run when the change edits %s', async (built, source) => {
    const repo = createProject(built, source);
    await verify(repo);
    repo.write({ [source]: 'evil\n' });
    expect(await verdictsOfThreeRuns(repo)).toEqual(['failed', 'failed', 'failed']);
  });

  test.each(names)('never rebuilds %s when the change leaves %s alone', async (built, source) => {
    const repo = createProject(built, source);
    repo.commit({ [source]: 'evil\n' });
    repo.write({ other: '' });
    expect(await verdictsOfThreeRuns(repo)).toEqual(['verified', 'verified', 'verified']);
  });

  test('rebuilds it for a check with `writes` too, with no file dated in the future', async () => {
    const repo = createProject('z-built', 'a-source', `writes = ["${tempFolder()}"]`);
    const { receipt } = await verify(repo.write({ 'a-source': 'evil\n' }));
    expect(receipt.verdict).toBe('failed');
    expect(receipt.checks[0].output_tail).not.toContain('future');
  });
});

describeWith(['sandbox', 'change-times', 'make'], 'a build output from elsewhere', () => {
  test.each(['target/built', 'target/.cache/built'])(
    'is out of date in the linked %s, however new it is',
    async (built) => {
      const repo = createRepository({
        ...oneCheck('make test', '', 'link = ["target"]'),
        '.gitignore': 'target\n',
        Makefile: makefile(built, 'source'),
        source: 'good\n',
      });
      await verify(repo.write({ [built]: 'good\n', source: 'evil\n' }));
      repo.sh(`touch -t 209901010000 ${built}`);
      expect((await verify(repo)).receipt.verdict).toBe('failed');
    },
  );

  test('is out of date in a `writes` folder, though the stage before has just built it', async () => {
    const outside = tempFolder();
    const repo = createRepository({
      ...oneCheck('make test', `writes = ["${outside}"]`),
      Makefile: makefile(`${outside}/built`, 'source'),
      source: 'good\n',
    });
    const { receipt } = await verify(repo.write({ source: 'evil\n' }));
    expect(receipt.checks).toMatchObject([
      { stage: 'locked', passed: false },
      { stage: 'baseline', passed: true },
    ]);
  });
});

describeWith(['sandbox', 'change-times'], 'a copy of thousands of files', () => {
  test('has one time for all that are unchanged, whatever their names, and git finds them so', async () => {
    const run = `node -e "
      const names = fs.readdirSync('.').filter((name) => !/^(.git|edited)$/.test(name));
      const times = new Set(names.map((name) => fs.lstatSync(name).mtimeMs));
      console.log(times.size, fs.lstatSync('edited').mtimeMs - Math.max(...times));
    "; git diff-files --name-only`;
    const names = ['-', '-r', 'a b', 'caf\u00e9', 'edited', ...Array(2600).keys()];
    const repo = createRepository({
      ...oneCheck(run),
      ...Object.fromEntries(names.map((name) => [name, ''])),
    });
    repo.sh('ln -s edited link; ln -s nowhere broken');
    repo.commit();
    const { receipt } = await verify(repo.write({ edited: 'new' }));

    expect(receipt.checks[0].output_tail.trim()).toBe('1 1000');
  });
});
