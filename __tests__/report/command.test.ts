import { expect, test } from '@jest/globals';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { cli } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { sampleReceipt } from '../support/receipts.js';
import { TestRepository } from '../support/repository.js';
import { createShop } from '../support/shop.js';

const PAGE = '.countercheck/receipts/report.html';

test('with no receipts it says how to make one, and leaves the repository clean', async () => {
  const repo = createShop();
  const run = await cli(repo, ['report'], { cwd: `${repo.root}/tests` });
  expect(run).toMatchObject({ status: 0, stderr: '' });
  const page = '.git/countercheck/receipts/report.html';
  expect(run.stdout).toContain(`${repo.root}/${page}, but there are no receipts yet`);
  expect(repo.read(page)).toMatch(/^<!doctype html>/);
  expect(repo.sh('git status --porcelain')).toBe('');
});

test('a symlink in the place of the page is replaced, not followed', async () => {
  const repo = createShop().write({ '.countercheck/receipts/.gitignore': '*\n', notes: 'mine' });
  symlinkSync(`${repo.root}/notes`, `${repo.root}/${PAGE}`);
  expect((await cli(repo, ['report'])).status).toBe(0);
  expect(repo.read('notes')).toBe('mine');
});

test('--out writes only there, and the page names no folder of the machine', async () => {
  const repo = createShop().write({
    '.countercheck/receipts/a.json': JSON.stringify(sampleReceipt()),
    '.countercheck/receipts/huge.json': Buffer.alloc(17 * 1024 * 1024),
  });
  const run = await cli(repo, ['report', '--out', '../site/index.html']);
  expect(run.stdout).toBe(`Wrote ${repo.parent}/site/index.html: 1 run, 1 unreadable file.\n`);
  expect(existsSync(`${repo.root}/${PAGE}`)).toBe(false);
  const html = repo.read('../site/index.html');
  expect(html).toContain('huge.json is larger than the limit');
  expect(html).not.toContain(repo.parent);
});

test('bad usage names its cause', async () => {
  expect(await cli(createShop(), ['report', '--out', 'tests'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--out tests cannot be written (it is a folder)'),
  });
  expect(await cli(new TestRepository(), ['report'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not in a git repository'),
  });
});

test('--open hands the path over as one argument, and only warns if it cannot', async () => {
  const [repo, bin] = [createShop(), tempFolder()];
  const name = '-a $(echo b); c.html';
  const open = (script: string | null) => {
    if (script) writeFiles(bin, { open: script, 'xdg-open': script });
    return cli(repo, ['report', `--out=${name}`, '--open'], { env: { PATH: bin } });
  };
  const warned = (text: string) => ({ status: 0, stderr: expect.stringContaining(text) });
  expect(await open(null)).toMatchObject(warned('is not on PATH. Open the file'));
  expect(await open('#!/bin/sh\nexit 3')).toMatchObject(warned('failed (exit 3)'));
  expect(await open(`#!/bin/sh\nprintf '[%s]' "$@" > ${bin}/got`)).toMatchObject({ stderr: '' });
  expect(readFileSync(`${bin}/got`, 'utf8')).toBe(`[${repo.root}/${name}]`);
});
