import { readJUnit } from '../shared/junit.js';
import type { Runner } from '../runner.js';
import { plantJavaScriptCanary } from './canary.js';
import { plantInsideJavaScriptTests } from './inner-canary.js';

export const bun: Runner = {
  name: 'bun',
  starts: /bun\s+test/,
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
