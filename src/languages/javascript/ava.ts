import { byName, THROWING } from './assertions.js';
import { plantJavaScriptCanary } from './canary.js';
import { plantInsideJavaScriptTests } from './inner-canary.js';
import { COVERAGE_CONFIG, nodeObserver } from './attach.js';
import type { Runner } from '../runner.js';

const CONTEXT = {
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
  command: /(^|[\s/])ava(\s|$)/,
  config: ['**/ava{,.*}.config.{js,cjs,mjs}'],
  sharedConfig: [COVERAGE_CONFIG],
  shadows: [],
  manifestKeys: { 'package.json': ['ava'] },
  isolatesFiles: true,
  observer: nodeObserver,
  plantCanary: (site) => plantJavaScriptCanary(site, CONTEXT),
  plantInside: (site) => plantInsideJavaScriptTests(site, CONTEXT),
};
