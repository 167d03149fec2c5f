import { plantGoCanary, plantInsideGoTests } from './canary.js';
import type { Runner } from '../runner.js';

export const go: Runner = {
  name: 'go',
  command: /(^|[\s/])(go\s+(-C\s+\S+\s+)?test|gotestsum)(\s|$)/,
  api: /['"]go['"],\s*\[?['"]test['"]/,
  config: [],
  sharedConfig: ['**/testdata'],
  shadows: [],
  manifestKeys: {},
  observer: { shims: ['go'], variables: () => ({}) },
  plantCanary: plantGoCanary,
  plantInside: plantInsideGoTests,
};
