import { plantJavaScriptCanary } from './canary.js';
import { plantInsideJavaScriptTests } from './inner-canary.js';
import { nodeObserver } from './attach.js';
import type { Runner } from '../runner.js';

export const jest: Runner = {
  name: 'jest',
  starts: /jest(\.js)?|(react-scripts|craco)\s+test/,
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
