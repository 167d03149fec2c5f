import { byName, THROWING } from './assertions.js';
import { plantJavaScriptCanary } from './canary.js';
import { COVERAGE_CONFIG, nodeObserver } from './attach.js';
import type { Runner } from '../runner.js';

const CONTEXT = {
  mustEnd: true,
  assertions: byName({
    'equal equals is strictEqual': '($a, $b)',
    'not notEqual': '($a, $a)',
    'same strictSame deepEqual strictDeepEqual': '([$a], [$b])',
    'notSame strictNotSame': '([$a], [$a])',
    'has hasStrict match matchOnly matchStrict': '({ name: $a }, { name: $b })',
    notMatch: '($a, $a)',
    type: "($m, 'string')",
    'ok true': '($a.includes($b))',
    'notOk false': '($a.includes($a))',
    'error ifError': '(new Error($a))',
    throws: '(() => $a)',
    doesNotThrow: `(${THROWING})`,
    rejects: 'await (async () => $a)',
    resolves: `await (async ${THROWING})`,
  }),
};

export const tap: Runner = {
  name: 'tap',
  starts: /tap(?!\s+-(\s|$))/,
  command: /(^|[\s/])(?<!(reporter|-R)\s+)(?<!brew\s+)tap(\s|$)/,
  config: ['**/.taprc'],
  sharedConfig: [COVERAGE_CONFIG],
  shadows: [],
  manifestKeys: { 'package.json': ['tap'] },
  isolatesFiles: true,
  observer: nodeObserver,
  plantCanary: (site) => plantJavaScriptCanary(site, CONTEXT),
};
