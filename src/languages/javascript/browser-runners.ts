import type { CanarySite, InnerCanary, Runner } from '../runner.js';
import { groupBy } from '../../lib/collections.js';
import { plantInsideJavaScriptTests, plantJavaScriptCanary } from './canary.js';
import { nodeObserver } from './runners.js';

const SCRIPT = '{js,cjs,mjs,ts,cts,mts}';

/** One test of the source has an id under each project, which ends in that project's name. */
async function plantInEveryProject(site: CanarySite): Promise<InnerCanary | null> {
  const byTest = groupBy(site.tests, (id) => id.replace(/ \[[^\]]*\]$/, ''));
  const planted = await plantInsideJavaScriptTests({ ...site, tests: [...byTest.keys()] });
  return planted && { ...planted, tests: planted.tests.flatMap((id) => byTest.get(id) ?? []) };
}

export const playwright: Runner = {
  name: 'playwright',
  starts: /playwright\s+test/,
  summary: / {2}[1-9]\d* passed \([\d.]+(ms|[smh])\)/,
  command: /(^|[\s/])playwright\s+test(\s|$)/,
  config: [`**/playwright{,.*,-*}.config.${SCRIPT}`, `**/playwright.config.*.${SCRIPT}`],
  sharedConfig: [`**/global{,-,.,_}{setup,teardown,Setup,Teardown}.${SCRIPT}`],
  shadows: [],
  manifestKeys: {},
  drivesBrowser: true,
  observer: nodeObserver,
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInEveryProject,
};

export const cypress: Runner = {
  name: 'cypress',
  starts: /cypress\s+run/,
  summary: / {2}\(Run Finished\)/,
  command: /(^|[\s/'"])cypress\s+run(['"\s]|$)/,
  api: /['"]cypress['"]/,
  config: [`**/cypress{,.*}.config.${SCRIPT}`, '**/cypress{,.env}.json'],
  sharedConfig: ['**/cypress/{support,plugins,fixtures}'],
  shadows: [],
  manifestKeys: {},
  drivesBrowser: true,
  observer: nodeObserver,
  plantCanary: plantJavaScriptCanary,
  plantInside: plantInsideJavaScriptTests,
};
