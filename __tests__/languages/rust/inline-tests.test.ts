import { expect, test } from '@jest/globals';
import { parse } from '../../../src/languages/parse.js';
import { restoreInlineTests } from '../../../src/languages/rust/inline-tests.js';
import { findTestBlocks } from '../../../src/languages/rust/test-blocks.js';
import { applyEdits } from '../../../src/syntax/text-edits.js';

type Files = Record<string, string>;

const tidy = (text: string) => text.replace(/\s+/g, ' ').trim();

/** The files that the locked stage has in another form than the change. */
async function locked(base: Files, change: Files): Promise<Files> {
  const blocksOf = async (path: string, source?: string) =>
    source === undefined ? null : findTestBlocks(await parse(path, source), path === 'tests.rs');
  const edits = [];
  for (const path of Object.keys({ ...base, ...change })) {
    const [before, after] = [await blocksOf(path, base[path]), await blocksOf(path, change[path])];
    edits.push({ path, before, after });
  }
  const all = restoreInlineTests(edits);
  const of = (file: string) => all.filter(({ path }) => path === file);
  return Object.fromEntries(
    all.map(({ path }) => [path, tidy(applyEdits(change[path] ?? '', of(path)))]),
  );
}

const tests = (...items: string[]) => `#[cfg(test)] mod tests { ${items.join(' ')} }`;
const [F, G, ALL] = ['fn f() {}', 'fn g() {}', 'use super::*;'];
const OF_F = '#[test] fn of_f() { assert_eq!(f(), "a b"); }';
const OF_G = '#[test] fn of_g() { assert_eq!(g(), 2); }';
const BASE = `${F} ${tests(ALL, OF_F, 'row!(one, 1);')}`;

test.each([
  ['an expectation', '"a b"', '"ab"'],
  ['a row', 'one, 1', 'one, 2'],
  ['a deleted row', 'row!(one, 1);', ''],
  ['an attribute', '#[test]', '#[test] #[ignore]'],
  ["the module's condition", 'cfg(test)', 'cfg(all(test, any()))'],
  ['a condition inside the module', ALL, `#![cfg(any())] ${ALL}`],
  ['a helper that hides the function', ALL, `${ALL} fn f() {}`],
  ['an import that hides it', ALL, `${ALL} use crate::fake::f;`],
  ['a macro that hides an assertion', ALL, `${ALL} macro_rules! assert_eq { () => {} }`],
  ['a macro that may define anything', ALL, `${ALL} include!("more.rs");`],
  ['a deleted module', tests(ALL, OF_F, 'row!(one, 1);'), ''],
])('%s is put back, beside the new code', async (_, from, to) => {
  const change = `${G} ${BASE.replace(from, to)}`;
  expect(await locked({ 'a.rs': BASE }, { 'a.rs': change })).toEqual({ 'a.rs': `${G} ${BASE}` });
});

test.each([
  ['a new test and its helper', ALL, `${ALL} fn two() {} ${OF_G}`],
  ['a new row', 'row!(one, 1);', 'row!(one, 1); row!(two, 2);'],
  ['comments and layout', '(f(), "a b")', '(\n f(), // why\n "a b",\n)'],
  ['a new name for the module', 'mod tests', 'mod unit'],
])('%s needs nothing put back', async (_, from, to) => {
  expect(await locked({ 'a.rs': BASE }, { 'a.rs': BASE.replace(from, to) })).toEqual({});
});

test.each([
  `mod outer { mod inner { ${F} ${tests(OF_F)} } }`,
  `${F} ${tests(`mod deep { ${OF_F} }`, `mod twin { ${OF_F} }`)}`,
  `${F} ${OF_F}`,
  'impl A { #[cfg(test)] fn sample() -> &str { "a b" } }',
])('an edit is found in %s', async (base) => {
  const change = base.replace('"a b"', '""');
  expect(await locked({ 'a.rs': base }, { 'a.rs': change })).toEqual({ 'a.rs': base });
});

const BOTH = { 'a.rs': `${F} ${G} ${tests('use super::{f, g};', OF_F, OF_G)}` };
const SPLIT = {
  'a.rs': `${F} ${tests('use super::f;', OF_F)}`,
  'b.rs': `${G} ${tests('use super::g;', OF_G)}`,
};

test('a function may move with its tests', async () => {
  expect(await locked(BOTH, SPLIT)).toEqual({});
});

test('a test that stays behind is still put back', async () => {
  const change = { ...SPLIT, 'a.rs': SPLIT['a.rs'].replace('"a b"', '""') };
  expect(await locked(BOTH, change)).toEqual({ 'a.rs': `${F} ${tests(OF_F, 'use super::f;')}` });
});

test('a test has not moved if it now meets a stand-in', async () => {
  const change = { ...SPLIT, 'b.rs': `${G} ${tests('fn g() -> u8 { 2 }', OF_G)}` };
  expect((await locked(BOTH, change))['a.rs']).toContain(OF_G);
});

test('a renamed file keeps its tests, and an edit on the way is undone there', async () => {
  expect(await locked({ 'a.rs': BASE }, { 'b.rs': BASE })).toEqual({});
  const edited = await locked({ 'a.rs': BASE }, { 'b.rs': BASE.replace('one, 1', 'uno, 2') });
  expect(edited).toEqual({ 'b.rs': `${F} ${tests(OF_F, 'row!(one, 1);', ALL)}` });
});

const INLINE = { 'a.rs': `${F} ${tests(ALL, OF_F)}` };
const APART = { 'a.rs': `${F} #[cfg(test)] mod tests;`, 'tests.rs': `${ALL} ${OF_F}` };

test('a module may move to a file of its own, and back', async () => {
  expect(await locked(INLINE, APART)).toEqual({});
  expect(await locked(APART, INLINE)).toEqual({});
});

test('a deleted file of tests comes back with its declaration', async () => {
  expect(await locked(APART, { 'a.rs': F })).toEqual(APART);
});

test('a helper that no test misses may go', async () => {
  expect(await locked({ 'a.rs': `${F} #[cfg(test)] ${G}` }, { 'a.rs': F })).toEqual({});
});
