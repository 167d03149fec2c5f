import { linkSync, symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { CHECK_FILE, CHECKS, createShop, FIXED, SOURCE } from '../support/shop.js';

describeWith(['sandbox'], 'a verified change that is then committed', () => {
  const repo = createShop({
    [CHECK_FILE]: `link = ["node_modules"]\ncanary = false\n${CHECKS}`,
    [SOURCE]: FIXED,
    '.gitignore': 'node_modules\n',
  }).write({ 'node_modules/a/index.js': '' });
  let edits = 0;
  const edit = () => repo.write({ [SOURCE]: `${FIXED}// ${++edits}\n` });
  /** Commits the last verified edit, and gives the record of the next one's base. */
  async function nextBase(env = {}) {
    repo.sh('git commit -qam next');
    const { receipt, stderr } = await verify(edit(), [], { env });
    const { status, reason } = receipt.stages.find(({ name }) => name === 'baseline');
    return status === 'reused' ? status : stderr.includes(reason) && reason;
  }

  test('is the next base, whatever was left untracked, cached or linked meanwhile', async () => {
    await verify(edit().write({ 'notes.md': 'Stays untracked.\n' }));
    repo.write({ 'node_modules/.tmp/tsconfig.app.tsbuildinfo': '{}' });
    linkSync(`${repo.root}/node_modules/a/index.js`, `${repo.parent}/in-another-project.js`);
    const [first, ...others] = process.env.PATH.split(':');
    symlinkSync(first, `${repo.parent}/another-shell`);
    const PATH = [`${repo.parent}/another-shell`, ...others].join(':');

    expect(await nextBase({ PATH })).toBe('reused');
  });

  test('or the log says why not', async () => {
    await verify(edit());
    repo.write({ [SOURCE]: `${FIXED}// Formatted by a commit hook.\n` });
    expect(await nextBase()).toMatch(/not reused, since the base differs from it in .*pricing.js/);

    repo.write({ 'node_modules/b/index.js': '' });
    expect(await nextBase()).toContain('it had other dependencies in node_modules');

    expect(await nextBase({ PATH: `${process.env.PATH}:/none` })).toContain('had another PATH');
  });
});
