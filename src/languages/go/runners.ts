import { plantGoCanary, plantInsideGoTests } from './canary.js';
import type { Runner } from '../runner.js';

export const goTest: Runner = {
  name: 'go',
  starts: /go\s+(-C\s+\S+\s+)?test/,
  summary: /(ok {2}|FAIL)\t\S+\t([\d.]+s|\(cached\))(\tcoverage: .*(?<!\]))?/,
  command: /(^|[\s/])(go\s+(-C\s+\S+\s+)?test|gotestsum)(\s|$)/,
  api: /['"]go['"],\s*\[?['"]test['"]/,
  config: [],
  sharedConfig: ['**/testdata'],
  shadows: [],
  manifestKeys: {},
  // Even a module with no dependency needs the standard library.
  builds: { areWorthSharing: () => Promise.resolve(true) },
  observer: { shims: ['go'], variables: () => ({}) },
  plantCanary: plantGoCanary,
  plantInside: plantInsideGoTests,
};
