import { plantJavaScriptCanary } from './canary.js';
import { plantInsideJavaScriptTests } from './inner-canary.js';
import { COVERAGE_CONFIG, nodeObserver } from './attach.js';
import type { Runner } from '../runner.js';

export const mocha: Runner = {
  name: 'mocha',
  starts: /_?mocha(\.js)?/,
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
