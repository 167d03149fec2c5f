import { plantJavaScriptCanary } from './canary.js';
import { plantInsideJavaScriptTests } from './inner-canary.js';
import { nodeObserver } from './attach.js';
import type { Runner } from '../runner.js';

export const vitest: Runner = {
  name: 'vitest',
  starts: /vitest(\.mjs)?/,
  startsIn: /^(\S.*\s)?startVitest\(/m,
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
