import path from 'node:path';
import type { Observer, Runner } from '../runner.js';
import { byName } from '../shared/canary.js';
import { readJUnit } from '../shared/junit.js';
import { THROWING } from './assertions.js';
import { plantInsideJavaScriptTests, plantJavaScriptCanary } from './canary.js';

const COVERAGE_CONFIG = '**/{.nycrc,.nycrc.*,nyc.config.*,.c8rc,.c8rc.*}';

/** One preload serves every runner that runs on Node. */
export const nodeObserver: Observer = {
  shims: ['node'],
  variables(observers, env, { traceFolder }) {
    const preload = path.join(observers, 'node.main.cjs').replace(/["\\]/g, '\\$&');
    const option = `--require "${preload}"`;
    const own = env.NODE_OPTIONS ?? '';
    const cache = `${env.TMPDIR ?? '/tmp'}/node-compile-cache`;
    return {
      NODE_OPTIONS: own.includes(option) ? own : `${option} ${own}`.trim(),
      // Nx and Lerna would replay a result that came along in a linked folder.
      NX_SKIP_NX_CACHE: 'true',
      // Proof starts the runner again and again, and keeps this folder between its runs.
      ...(traceFolder && {
        NODE_COMPILE_CACHE: env.NODE_COMPILE_CACHE ?? cache,
        COUNTERCHECK_SCRIPTS: `${cache}/scripts`,
      }),
    };
  },
};

const AVA_CONTEXT = {
  assertions: byName({
    is: '($a, $b)',
    not: '($a, $a)',
    deepEqual: '([$a], [$b])',
    notDeepEqual: '([$a], [$a])',
    like: '({name: $a}, {name: $b})',
    'true truthy assert': '($a.includes($b))',
    'false falsy': '($a.includes($a))',
    regex: '($a, /\\d/)',
    notRegex: '($a, /\\w/)',
    throws: '(() => $a)',
    notThrows: `(${THROWING})`,
    throwsAsync: 'await (async () => $a)',
    notThrowsAsync: `await (async ${THROWING})`,
  }),
};

export const ava: Runner = {
  name: 'ava',
  starts: /ava/,
  summary: / {2}─\n\n {2}[1-9]\d* tests? (passed|failed)/,
  command: /(^|[\s/])ava(\s|$)/,
  config: ['**/ava{,.*}.config.{js,cjs,mjs}'],
  sharedConfig: [COVERAGE_CONFIG],
  shadows: [],
  manifestKeys: { 'package.json': ['ava'] },
  isolatesFiles: true,
  observer: nodeObserver,
  plantCanary: (site) => plantJavaScriptCanary(site, AVA_CONTEXT),
  plantInside: (site) => plantInsideJavaScriptTests(site, AVA_CONTEXT),
};

export const bun: Runner = {
  name: 'bun',
  starts: /bun\s+test/,
  summary: /Ran [1-9]\d* tests? across \d+ files?\..*/,
  command: /(^|[\s/])bun\s+(-\S+\s+)*test(\s|$)/,
  config: [],
  sharedConfig: [],
  shadows: [],
  manifestKeys: { 'bunfig.toml': ['test', 'preload'] },
  observer: { shims: ['bun'], variables: () => ({}) },
  // The suites are the file and its `describe` blocks. The class name repeats those, backwards.
  readReport: (bytes, root) => readJUnit(bytes, root, ({ suites, name }) => `${suites} > ${name}`),
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInsideJavaScriptTests,
};

export const jasmine: Runner = {
  name: 'jasmine',
  starts: /jasmine(\.js)?/,
  summary: /[1-9]\d* specs?, \d+ failures?(, \d+ pending specs?)?/,
  command: /(^|[\s/])jasmine(\.js|-ts)?(\s|$)/,
  api: /['"]jasmine['"]/,
  config: ['**/jasmine.json', '**/spec/support/jasmine.{js,mjs}'],
  sharedConfig: ['**/spec/{helpers,support}', COVERAGE_CONFIG],
  shadows: [],
  manifestKeys: {},
  observer: nodeObserver,
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInsideJavaScriptTests,
};

export const jest: Runner = {
  name: 'jest',
  starts: /jest(\.js)?|(react-scripts|craco)\s+test/,
  summary: /Tests: {2,}(\d+ \w+, )+\d+ total/,
  command: /(^|[\s/])jest(\.js)?(\s|$)|\b(react-scripts|craco)\s+test\b/,
  api: /['"]jest(-cli)?['"]/,
  config: [
    '**/jest{,.*}.{config,setup}.{js,cjs,mjs,ts,cts,mts,json}',
    '**/jest.config.*.{js,cjs,mjs,ts,json}',
  ],
  sharedConfig: ['**/{babel.config.*,.babelrc,.babelrc.*,setupTests.*}', '**/__mocks__'],
  shadows: [],
  manifestKeys: { 'package.json': ['jest', 'babel'] },
  isolatesFiles: true,
  observer: nodeObserver,
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInsideJavaScriptTests,
};

export const mocha: Runner = {
  name: 'mocha',
  skipsIdleFiles: true,
  starts: /_?mocha(\.js)?/,
  summary: / {2}[1-9]\d* passing \(\d+m?[smh]\)/,
  command: /(^|[\s/])(_|ts-)?mocha(\.js)?(\s|$)/,
  api: /\bnew Mocha\(|['"]mocha['"]/,
  config: ['**/{.mocharc,.mocharc.*,mocha.opts}'],
  sharedConfig: [COVERAGE_CONFIG],
  shadows: [],
  manifestKeys: { 'package.json': ['mocha', 'nyc', 'c8'] },
  observer: nodeObserver,
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInsideJavaScriptTests,
};

export const nodeTest: Runner = {
  name: 'node:test',
  starts:
    /(node|tsx)\s+((-\S+|(?<=(-r|--(import|require|loader|test-reporter))\s)\S+)\s){0,12}--test/,
  summary: /[#ℹ] todo \d+\n[#ℹ] duration_ms [\d.]+/,
  command: /(^|[\s/])(node|tsx)\s(.*\s)?--test(\s|$)/,
  api: /['"]--test['"]|\brun\b[^\n]{0,80}['"]node:test['"]/,
  config: [],
  sharedConfig: ['**/node.config.json'],
  shadows: [],
  manifestKeys: {},
  isolatesFiles: true,
  observer: nodeObserver,
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInsideJavaScriptTests,
};

const TAP_CONTEXT = {
  mustEnd: true,
  assertions: byName({
    'equal equals is strictEqual': '($a, $b)',
    'not notEqual': '($a, $a)',
    'same strictSame deepEqual strictDeepEqual': '([$a], [$b])',
    'notSame strictNotSame': '([$a], [$a])',
    'has hasStrict match matchOnly matchStrict': '({ name: $a }, { name: $b })',
    notMatch: '($a, $a)',
    type: "($m, 'string')",
    'ok true': '($a.includes($b))',
    'notOk false': '($a.includes($a))',
    'error ifError': '(new Error($a))',
    throws: '(() => $a)',
    doesNotThrow: `(${THROWING})`,
    rejects: 'await (async () => $a)',
    resolves: `await (async ${THROWING})`,
  }),
};

export const tap: Runner = {
  name: 'tap',
  starts: /tap(?!\s+-(\s|$))/,
  summary: /(# \{ total: [1-9]\d*, .*\}|# time=[\d.]+m?s|Asserts: .*\d+ (complete|passed).*)/,
  command: /(^|[\s/])(?<!(reporter|-R)\s+)(?<!brew\s+)tap(\s|$)/,
  config: ['**/.taprc'],
  sharedConfig: [COVERAGE_CONFIG],
  shadows: [],
  manifestKeys: { 'package.json': ['tap'] },
  isolatesFiles: true,
  observer: nodeObserver,
  plantCanary: (site) => plantJavaScriptCanary(site, TAP_CONTEXT),
};

export const vitest: Runner = {
  name: 'vitest',
  starts: /vitest(\.mjs)?/,
  summary: / +Tests {2}\d+ (passed|failed).* \(\d+\)/,
  command: /(^|[\s/])vitest(\.mjs)?(\s|$)/,
  api: /['"]vitest(\/node)?['"]/,
  config: [
    '**/vitest{,.*}.{config,setup,workspace,projects}.{js,cjs,mjs,ts,cts,mts,json}',
    '**/vitest.config.*.{js,mjs,ts,mts}',
  ],
  sharedConfig: ['**/vite.config.{js,cjs,mjs,ts,cts,mts}', '**/__mocks__'],
  shadows: [],
  manifestKeys: {},
  isolatesFiles: true,
  observer: nodeObserver,
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInsideJavaScriptTests,
};
