import { expect, test } from '@jest/globals';
import { createProgram } from '../../src/cli/program.js';
import { parseCheckFile } from '../../src/config/parse.js';
import { blocksOf, PAGES, tokensOf } from './pages.js';

const checkFiles = PAGES.flatMap((page) =>
  blocksOf(page)
    .filter(({ lang }) => lang === 'toml')
    .map((block) => ({ page, ...block })),
);

test.each(checkFiles)('$page, "$heading": the check file is valid', ({ page, text }) => {
  expect(() => parseCheckFile(Buffer.from(text), page)).not.toThrow();
});

function exists(line: string) {
  const words = line.split(' ').slice(1);
  let command = createProgram();
  while (command.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
    const name = words.shift();
    command = command.commands.find((inner) => inner.name() === name);
    if (!command) return false;
  }
  const flags = ['--help', ...command.options.map(({ long }) => long)];
  return words.every((word) => !word.startsWith('--') || flags.includes(word));
}

test('the commands and flags that the pages show exist', () => {
  const lines = PAGES.flatMap(tokensOf)
    .filter((token) => token.type === 'codespan' || (token.type === 'code' && token.lang === 'sh'))
    .flatMap((token: any) => token.text.match(/(?<=^|&& )countercheck [^#\n]*/gm) ?? []);
  expect(lines).toContain('countercheck doctor --run');
  expect(['countercheck verfiy', 'countercheck hook status --nope'].filter(exists)).toEqual([]);
  expect(lines.filter((line) => !exists(line))).toEqual([]);
});
