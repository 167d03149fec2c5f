import { expect, test } from '@jest/globals';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { filesIn, PAGES, read, tokensOf } from './pages.js';

const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function resolves(target: string) {
  const [file, anchor] = target.split('#');
  if (!existsSync(file)) return false;
  if (anchor === undefined) return true;
  return tokensOf(file).some((it) => it.type === 'heading' && anchorOf(it.text) === anchor);
}

/** Where a page's links and pictures lead, from the project's root. */
const targetsOf = (page: string) =>
  tokensOf(page)
    .flatMap((token): string[] => {
      if (token.type === 'html') return token.text.match(/(?<=<img src=")[^"]+/g) ?? [];
      return token.type === 'link' || token.type === 'image' ? [token.href] : [];
    })
    .filter((href) => !/^[a-z]+:/.test(href))
    .map((href) => (href.startsWith('#') ? page + href : path.join(path.dirname(page), href)));

test('a missing file or heading does not resolve', () => {
  expect(resolves('docs/proof.md#require-proof')).toBe(true);
  expect(resolves('docs/proof.md#no-such-heading')).toBe(false);
  expect(resolves('docs/no-such-page.md')).toBe(false);
});

test.each(PAGES)('the links of %s resolve', (page) => {
  expect(targetsOf(page).filter((target) => !resolves(target))).toEqual([]);
});

test('the pages that code, workflows and examples name exist', () => {
  const files = filesIn('src', 'action.yml', 'examples', '.github', '.ci', 'schemas');
  const named = files.flatMap((file) =>
    [...read(file).matchAll(/\bdocs\/[\w/-]+\.md(#[\w-]+)?/g)].map(([to]) => ({ file, to })),
  );
  expect(named).not.toEqual([]);
  expect(named.filter(({ to }) => !resolves(to))).toEqual([]);
});

test('every file in docs/ can be reached from the README', () => {
  const reached = new Set(['README.md']);
  for (const page of reached) {
    if (page.endsWith('.md')) for (const to of targetsOf(page)) reached.add(to.split('#')[0]);
  }
  expect(filesIn('docs').filter((file) => !reached.has(file))).toEqual([]);
});
