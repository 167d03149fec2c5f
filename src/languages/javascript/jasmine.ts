import { plantJavaScriptCanary } from './canary.js';
import { plantInsideJavaScriptTests } from './inner-canary.js';
import { COVERAGE_CONFIG, nodeObserver } from './attach.js';
import type { Runner } from '../runner.js';

export const jasmine: Runner = {
  name: 'jasmine',
  starts: /jasmine(\.js)?/,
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
