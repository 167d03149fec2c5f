import { expect, test } from '@jest/globals';
import type { Proof } from '../../src/model/proof.js';
import type { Receipt } from '../../src/model/receipt.js';
import { renderMarkdown } from '../../src/render/markdown/comment.js';
import { renderText } from '../../src/render/text.js';
import { green, proofWith, red, testsWith } from './receipts.js';

const comment = (receipt: Receipt) => renderMarkdown(receipt, { receiptUrl: null, runUrl: '#' });
const terminal = (proof: Partial<Proof>, full = false) =>
  renderText(green({ proof: proofWith(proof), tests: testsWith({ added: ['a', 'b'] }) }), {
    color: false,
    full,
  });

test('the terminal ends with the answers and the gaps', () => {
  expect(terminal({}).split('\n').slice(-3, -1)).toEqual([
    '  proof:    PARTIAL. 2 new tests fail without the change. Tests run 9 of 10 changed lines and catch 4 of 5 planted bugs.',
    '         src/floor.ts:7  no test runs this line',
  ]);
});

test('edits and bugs share a sentence, which leaves out the lines if they all run', () => {
  const proof = { lines: { changed: 9, run: 9 }, edits: { tried: 4, noticed: 3, untried: 0 } };
  expect(terminal(proof)).toContain('Tests notice 3 of 4 edits and catch 4 of 5 planted bugs.');
});

test('seven gaps are shown, in their order, and --full shows all', () => {
  const gaps = [9, 8, 7, 6, 5, 4, 3, 2, 1].map((line) => ({ ...proofWith().gaps[0], line }));
  const linesIn = (text: string) => text.match(/(?<=floor\.ts:)\d/g).join('');
  expect(linesIn(terminal({ gaps }))).toBe('9876543');
  expect(terminal({ gaps })).toContain('and 2 more gaps');
  expect(linesIn(terminal({ gaps }, true))).toBe('987654321');
  expect(linesIn(comment(green({ proof: proofWith({ gaps }) })))).toBe('9876543');
});

test('what was left untried or not measured is said', () => {
  const text = terminal({
    mutants: { tried: 0, caught: 0, untried: 3 },
    not_measured: [
      { path: null, reason: '3 bugs left untried: this is a quick proof' },
      { path: 'a.rb', reason: 'its language is not parsed' },
      { path: 'b.rb', reason: 'its language is not parsed' },
    ],
  });
  expect(text).toContain('3 bugs left untried: this is a quick proof');
  expect(text).toContain('left open in a.rb, b.rb: its language is not parsed');
});

test('a file whose lines were counted is not called unmeasured, and the status allows for counts', () => {
  const text = terminal({
    status: 'not_measured',
    gaps: [],
    counts: { red_to_green: 0, did_not_load: 0, pass_on_base: 0 },
    lines: { changed: 7, run: 7 },
    mutants: { tried: 0, caught: 0, untried: 0 },
    files: [{ path: 'a.ts', lines: [{ line: 1, state: 'run', text: '' }] }],
    not_measured: [{ path: 'a.ts', reason: 'no bug could be planted in some of its new code' }],
  });
  expect(text).toContain('INCONCLUSIVE. Tests run 7 of 7 changed lines.');
  expect(text).not.toMatch(/not measured/i);
});

test('lines are called measured where some changed ones were not', () => {
  const not_measured = [{ path: 'a.rb', reason: 'its language is not parsed' }];
  expect(terminal({ not_measured })).toContain('run 9 of 10 measured lines');
});

test('that every line runs is said once', () => {
  const mutants = { tried: 0, caught: 0, untried: 2 };
  const text = terminal({ gaps: [], lines: { changed: 7, run: 7 }, mutants });
  expect(text.match(/changed line/g)).toHaveLength(1);
});

test('a long claim is quoted by the sentence that decided its status', () => {
  const sentence = 'All tests pass.';
  const text = `${'Tiles are laid in rows. '.repeat(9)}${sentence}`;
  const receipt = green({ claim: { text, status: 'supported', sentence } });
  expect(renderText(receipt, { color: false })).toContain(
    '"Tiles are laid in rows. … All tests pass." -> the checks pass',
  );
  expect(comment(receipt)).toContain(
    '`Tiles are laid in rows. … All tests pass.` → the checks pass',
  );
});

test("a comment keeps a function's brackets with its name", () => {
  const gaps = [{ ...proofWith().gaps[0], message: 'in tiles(): no test notices it' }];
  expect(comment(green({ proof: proofWith({ gaps }) }))).toContain(' in `tiles()`: no test');
});

test("a refactor's new tests are said to pass on the base", () => {
  const counts = { red_to_green: 0, did_not_load: 0, pass_on_base: 2 };
  expect(terminal({ status: 'proven', gaps: [], red_to_green: [], counts })).toContain(
    'PROVEN. 2 new tests pass without the change too, as in a refactor.',
  );
});

test('nothing is said of proof when the checks failed', () => {
  const receipt = { ...red(['a']), proof: proofWith({ status: 'not_measured' }) };
  expect(renderText(receipt, { color: false })).not.toMatch(/proof/i);
  expect(comment(receipt)).not.toMatch(/proof/i);
});

test('added tests get no tick, since they may be skipped', () => {
  const tests = testsWith({ added: ['a', 'b', 'c'], skipped: 3 });
  expect(comment(green({ tests }))).toContain('\n- 3 tests added');
});
