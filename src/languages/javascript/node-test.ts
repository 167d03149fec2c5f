import { plantJavaScriptCanary } from './canary.js';
import { plantInsideJavaScriptTests } from './inner-canary.js';
import { nodeObserver } from './attach.js';
import type { Runner } from '../runner.js';

export const nodeTest: Runner = {
  name: 'node:test',
  starts:
    /(node|tsx)\s+((-\S+|(?<=(-r|--(import|require|loader|test-reporter))\s)\S+)\s){0,12}--test/,
  startsIn: /^(import|const) .*\b(test|it)\b.*['"]node:test['"]/m,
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
