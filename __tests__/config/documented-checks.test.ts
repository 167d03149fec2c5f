import { expect, test } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { parseCheckFile } from '../../src/config/parse.js';

const read = (file: string) => readFileSync(file, 'utf8');
const pages = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const snippets = ['README.md', ...pages].flatMap((page) =>
  [...read(page).matchAll(/^```toml\n([^]*?)^```/gm)].map(([, text], at) => [page, at, text]),
) as [string, number, string][];

test.each(snippets)('%s: snippet %i is a valid check file', (page, _, text) => {
  expect(() => parseCheckFile(Buffer.from(text), page)).not.toThrow();
});

test('the reference names every key', () => {
  const keysOf = (node: any): string[] =>
    typeof node === 'object' && node
      ? [...Object.keys(node.properties ?? {}), ...Object.values(node).flatMap(keysOf)]
      : [];
  const keys = keysOf(JSON.parse(read('schemas/checks.schema.json')));
  const reference = read('docs/checks.md');
  expect(keys).toContain('sort_rows');
  expect(keys.filter((key) => !new RegExp(`\`(\\[\\[)?${key}\\b`).test(reference))).toEqual([]);
});
