import { expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { runInNewContext } from 'node:vm';
import { USES_BROWSER_DRIVER } from '../../src/languages/shared/browser-drivers.js';
import { mayRunInBrowser } from '../../src/proof/browser.js';
import { countStatement, instrument, withLoadCheck } from '../../src/proof/instrument.js';
import { newSource } from '../support/sources.js';

const PAGE = 'const total = (n) => n * 3;\npage.total = total(2);\n';

test('counters survive a bundler, and do nothing in a page', async () => {
  const source = await newSource('page.js', PAGE);
  const wraps = source.statements.flatMap((each) => countStatement(each, source.file));
  const contents = instrument([{ source, wraps }], '/trace').get('page.js');
  const bundle = buildSync({ stdin: { contents }, bundle: true, minify: true, write: false });
  const page = {};
  runInNewContext(bundle.outputFiles[0].text, { page });

  expect(page).toEqual({ total: 6 });
  expect(contents).not.toMatch(/require['"]?\]?\(['"]fs/);
});

test("a load check stops a page's script before it has done its work", async () => {
  const [, text] = withLoadCheck(await newSource('page.js', PAGE));
  const page = {};

  expect(() => runInNewContext(text, { page })).toThrow('loaded');
  expect(page).toEqual({});
});

test.each([
  ['server.js', `import { createServer } from 'node:http';\ncreateServer();\n`, true, false],
  ['server.js', `const express = require('express');\nexpress();\n`, true, false],
  ['route.tsx', `import fs from 'node:fs';\nfs.readFileSync('a');\n`, true, true],
  ['price.js', PAGE, true, true],
  ['price.js', PAGE, false, true],
  ['price.py', 'total = 6\n', false, false],
])('whether a browser may run %s (%#)', async (path, text, wasLoaded, expected) => {
  const source = await newSource(path, text);
  const reaches: any = new Map(wasLoaded ? [[source.loadCounter, {}]] : []);

  expect(mayRunInBrowser(source, reaches)).toBe(expected);
});

test.each([
  ['from playwright.sync_api import Page', true],
  ["require 'capybara/rspec'", true],
  ['import org.openqa.selenium.WebDriver;', true],
  ["import { page } from 'vitest/browser';", true],
  ["import { expect } from 'vitest';\nexpect(names).toContain('playwright');", false],
])('whether %j drives a browser', (text, expected) => {
  expect(USES_BROWSER_DRIVER.test(text)).toBe(expected);
});
