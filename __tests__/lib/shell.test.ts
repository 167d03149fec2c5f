import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import {
  literalValue,
  neededPrograms,
  possibleCommands,
  possibleWords,
  shellWord,
  simpleCommands,
  splitAt,
} from '../../src/lib/shell.js';

test.each([
  ['a  b; c', ['a  b', 'c']],
  [`a "b; c" 'd; e' f\\; $(g; h)`, [`a "b; c" 'd; e' f\\; $(g; h)`]],
  ["a # b; it's\nc", ['a', 'c']],
  ['a \\\r\n  b', ['a   b']],
  ['a <<-"END" | b\nc; d\n\tEND\ne', ["a <<'' | b", 'e']],
  ['echo "a<<END"\nb', ['echo "a<<END"', 'b']],
  ['a <<< b\nc', ['a <<< b', 'c']],
])('%j has the statements %j', (script, statements) => {
  expect(splitAt(script, ';', '\n')).toEqual(statements);
});

test('a simple command keeps its quotes, and loses its keywords and output', () => {
  expect(simpleCommands('if a "b c" >log 2>&1; then d || true; fi')).toMatchObject([
    { words: ['a', '"b c"'], mayFail: false },
    { words: ['d'], mayFail: true },
    { words: ['true'], mayFail: false },
    { words: ['fi'], mayFail: false },
  ]);
});

test('a command may run from a string, a substitution or a here-document', () => {
  const script = 'sh -c "a && b"; c `d`; sh <<END\ne\nEND';
  expect(possibleCommands(script)).toEqual(expect.arrayContaining(['b', 'd', 'e']));
});

test.each([`'a  b'`, `"it's"`, `a\\ b"\\""`, `'$A'`, shellWord(`it's "$A"`)])(
  '%s has the value that a shell gives it',
  (word) => {
    expect(literalValue(word)).toBe(execFileSync('sh', ['-c', `printf %s ${word}`]).toString());
  },
);

test.each(['$A', `"'$A'"`, '`a`'])('%s has no literal value', (word) => {
  expect(literalValue(word)).toBeNull();
});

test('words are found inside strings, and expanded except in single quotes', () => {
  const words = possibleWords(`a "$(b $A)" '$A'`, (text) => text.replace('$A', '/x'), 1);
  expect(words).toEqual(expect.arrayContaining(['a', 'b', '/x', '$A']));
});

test.each<[string, string[]]>([
  ['cd a && A=1 go test; python3 -c "a; b"', ['go', 'python3']],
  ['.venv/bin/python -m pytest', []],
  ['. .venv/bin/activate && pytest', []],
  ['# Builds (twice); then tests.\nmake', ['make']],
  ['gmake test || make test', []],
])('%s needs %j', (command, programs) => {
  expect(neededPrograms(command)).toEqual(programs);
});
