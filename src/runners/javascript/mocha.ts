import { plantJavaScriptCanary } from './canary.js';
import { plantInsideJavaScriptTests } from './inner-canary.js';
import { nodeObserver } from './attach.js';
import type { Runner } from '../runner.js';

export const mocha: Runner = {
  name: 'mocha',
  command: /(^|[\s/])(_|ts-)?mocha(\.js)?(\s|$)/,
  api: /\bnew Mocha\(|['"]mocha['"]/,
  config: ['**/{.mocharc,.mocharc.*,mocha.opts}'],
  sharedConfig: ['**/{.nycrc,.nycrc.*,nyc.config.*,.c8rc,.c8rc.*}'],
  shadows: [],
  manifestKeys: { 'package.json': ['mocha', 'nyc', 'c8'] },
  observer: nodeObserver,
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInsideJavaScriptTests,
};
