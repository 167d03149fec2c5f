import { describe, expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { plantJavaScriptCanary } from '../../src/languages/javascript/canary.js';
import { tempFolder, writeFiles } from '../support/folders.js';

function plant(source: string, path = 'a.test.js') {
  let count = 0;
  const randomWord = () => `kq${String(1000 + count++).replace(/\d/g, (d) => 'abcdefghij'[+d])}`;
  return plantJavaScriptCanary({ path, source, tests: [], randomWord });
}

const added = async (source: string) =>
  (await plant(source, 'a.test.ts'))!.source.slice(source.length).replace(/kq\w+/g, 'W');

describe('plantJavaScriptCanary', () => {
  test('writes in the style of the file', async () => {
    const source =
      'suite("a", function () {\r\n\ttest("b", function () {\r\n\t\tassert.equal(1, 1)\r\n\t})\r\n})';
    expect(await added(source)).toBe(
      '\r\n\r\nsuite("W", function () {\r\n\ttest("handles W", function () {\r\n\t\tassert.equal("W", "W")\r\n\t})\r\n})\r\n',
    );
  });

  test.each([
    [`import { it as spec } from 'vitest'; spec('a', () => {});`, `spec('handles W'`],
    [`import * as n from 'node:test'; n.it('a', () => {});`, `n.it('handles W'`],
    [`const db = test.extend({}); db('a', () => {});`, `db('handles W'`],
    [`function test(f) { it('a', () => f()); } test(() => 1); test(() => 2);`, `it('handles W'`],
    [`test.each([1])('a', () => {});`, `test('handles W'`],
    [`it.only('a', () => {});`, `it.only('handles W'`],
    [`it('a', ({ expect }) => { expect(1).toBe(1); });`, '({ expect }) =>'],
    [`test('a', (t: TestContext) => { t.assert.ok(1); });`, '(t: TestContext) =>'],
    [`it('a', () => { expect(f(')'))\n.to.deep.equal(1); });`, `expect('W').to.deep.equal('W')`],
    [`const expect = chai.expect; it('a', () => { expect(1).to.be.null; });`, `.to.be.null;`],
    [`it('a', () => { x.should.eql(1); });`, `actual.should.eql(['W'])`],
    [
      `it('a', () => { expect(vi.fn()).toHaveBeenCalled(); });`,
      'expect(vi.fn()).toHaveBeenCalled()',
    ],
    [`import { assert } from 'console'; it('a', () => { assert(1); });`, 'throw new Error'],
    [`it('a', () => { expect(f).to.throw; /* expect(1).toBe(1) */ });`, 'throw new Error'],
  ])('follows %s', async (source, expected) => {
    expect(await added(source)).toContain(expected);
  });

  test('plants nothing where tests cannot be appended', async () => {
    expect(await plant(`// it('a', () => {})\nmodule.exports = {};`)).toBeNull();
    expect(await plant(`if (import.meta.vitest) { it('a', () => {}); }`)).toBeNull();
    expect(await plant(`require('tape').test('a', () => {});`)).toBeNull();
    expect(await plant(`it('a', () => {})`, 'a.coffee')).toBeNull();
  });

  const MATCHERS = `toBe toEqual toStrictEqual toContain toMatch toContainEqual toMatchObject toBeNaN
    toHaveProperty toHaveLength toBeTruthy toBeFalsy toBeNull toBeUndefined toBeDefined toBeCloseTo
    toBeGreaterThan toBeGreaterThanOrEqual toBeLessThan toBeLessThanOrEqual toBeInstanceOf toThrow`;

  test('keeps the most used matchers, and the one that expects an error', async () => {
    const uses = MATCHERS.split(/\s+/).map((name) => `expect(1).${name}();`);
    const source = `it('a', () => { ${uses.join('')} expect(1).toBeLessThan(2); });`;
    const names = (await added(source)).match(/to[A-Z]\w+/g)!;
    expect([names.length, names[0], names[7]]).toEqual([8, 'toBeLessThan', 'toThrow']);
  });

  test.each(['', '.not', '.resolves', '.rejects'])(
    'fails every expect()%s matcher',
    async (link) => {
      for (const name of MATCHERS.split(/\s+/)) {
        const bodies: (() => unknown)[] = [];
        const planted = (await plant(`it('a', () => expect(1)${link}.${name}());`))!.source;
        new Function('it', 'expect', planted)((_, body) => bodies.push(body), expect);
        const isFallback = link === '.resolves' && name === 'toThrow';
        const error = await (async () => bodies[1]())().catch((thrown) => thrown);
        expect([name, error.message]).toEqual([
          name,
          expect.stringMatching(isFallback ? 'kq' : 'expect'),
        ]);
        expect(error.message).not.toContain('Matcher error');
      }
    },
  );

  test('fails under node:test, but for the assertion that was patched', async () => {
    const canary =
      (await plant(`import assert, { deepStrictEqual as same } from 'node:assert/strict';
      import check from 'node:test';
      assert.match = () => {};
      check('a', async () => {
        assert(1); same(1, 1); assert.notEqual(1, 2); assert.match('a', /'/); assert.ifError(null);
        assert.throws(() => JSON.parse('')); assert.doesNotThrow(() => 1);
        await assert.rejects(Promise.reject(new Error()));
      });`))!;
    const cwd = tempFolder();
    writeFiles(cwd, { 'a.mjs': canary.source });
    const { stdout } = spawnSync(process.execPath, ['--test-reporter=tap', 'a.mjs'], { cwd });
    const failed = canary.words.map((word) => new RegExp(`not ok .*${word}`).test(String(stdout)));
    expect(failed).toEqual([true, true, true, false, true, true, true, true]);
    expect(String(stdout).match(/code: 'ERR_ASSERTION'/g)).toHaveLength(7);
  });

  test.each(['', '.test', '.it'])('fails where require()%s is called in place', async (member) => {
    const canary = (await plant(
      `require('node:test')${member}('a', () => { require('assert').equal(1, 1); require("node:assert/strict")(1); });`,
    ))!;
    const cwd = tempFolder();
    writeFiles(cwd, { 'a.cjs': canary.source });
    const { stdout } = spawnSync(process.execPath, ['--test-reporter=tap', 'a.cjs'], { cwd });
    expect(String(stdout).match(/code: 'ERR_ASSERTION'/g)).toHaveLength(2);
  });

  test('only ever appends, and uses each word once', async () => {
    const pieces = fc.constantFrom(
      ...`( ) ' " \` /* // \\ { } \n expect( .toBe( .should .not = require(`.split(' '),
    );
    const property = fc.asyncProperty(fc.array(pieces), async (noise) => {
      const source = `it('a', () => {});${noise.join('')}`;
      const canary = (await plant(source))!;
      expect(canary.source.startsWith(source)).toBe(true);
      for (const word of canary.words) expect(canary.source.split(word)).toHaveLength(2);
    });
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });
});
