import { expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { findOffered } from '../../src/proof/offered.js';
import { findParsedEdits } from '../../src/syntax/parsed-edits.js';

const LOGS = ['function f() { console.log("x"); }', 'function f() { console.log("y"); }'];

test.each([
  ['__init__.py', 'from .a import b, c  # noqa', 'from .a import b, c, d', []],
  ['__init__.py', 'from .a import b, c  # noqa', 'from .a import b  # c', ['c']],
  ['index.js', 'export { a as b };', 'export { c as b };', []],
  ['index.js', `export { a, b };\n${LOGS[0]}`, `export { a };\n${LOGS[1]}`, ['b']],
  ['src/lib.rs', 'pub use a::B;', 'pub use c::B;', []],
  ['src/lib.rs', 'pub use a::*;\npub use b::*;', 'pub use a::*;', ['b']],
])('in %s, %j becoming %j withdraws %j', async (path, was, is, names) => {
  const revisions = [{ before: await parse(path, was), after: await parse(path, is) }];
  const basePaths = [path, 'package.json', 'pyproject.toml', 'Cargo.toml'];
  const files = new Map(basePaths.map((it) => [it, {}]));
  const trees = { list: () => files, readTexts: () => () => '[build-system]' };
  const change: any = { trees, snapshot: { basePaths } };
  const offered = await findOffered(change, findParsedEdits(revisions), revisions);
  expect(offered.map(({ name }) => name)).toEqual(names);
});
