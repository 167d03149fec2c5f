// Every Node process of a check loads this first, so it only lies in wait for a runner.
// Its bundle ends in a `sourceURL` that names no file, which keeps it out of Node's coverage figures.
import { realpathSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { watchAva } from './ava.cjs';
import { watchChildren } from './children.cjs';
import { watchCypress } from './cypress.cjs';
import { watchJasmine } from './jasmine.cjs';
import { watchJest } from './jest.cjs';
import { watchMocha } from './mocha.cjs';
import { watchNodeTest } from './node-test.cjs';
import { quietly } from './observation.cjs';
import { PlaywrightReporter, watchPlaywright } from './playwright.cjs';
import { traceThisWorker } from './reads.cjs';
import { recordScripts } from './scripts.cjs';
import { watchTap } from './tap.cjs';
import { watchTaskRunners } from './task-cache.cjs';
import { liftThresholds, skipLinter, watchLaunchers, watchLocalBun, watchYarn } from './tools.cjs';
import { watchVitest } from './vitest.cjs';

// Playwright loads this file again, as a reporter.
export default PlaywrightReporter;

function entryPoint(): string {
  const script = process.argv[1] ?? '';
  return quietly(() => realpathSync(script)) ?? script;
}

quietly(traceThisWorker);

if (process.env.COUNTERCHECK_REPORTS && isMainThread) {
  const entry = entryPoint();
  const runners = [
    watchNodeTest,
    watchJest,
    watchVitest,
    watchMocha,
    watchAva,
    watchJasmine,
    watchTap,
    watchPlaywright,
    watchCypress,
  ];
  for (const watch of [
    // These come first, so that they see a child's variables after the others have edited them.
    recordScripts,
    watchChildren,
    skipLinter,
    liftThresholds,
    ...runners,
    watchLaunchers,
    watchYarn,
    watchTaskRunners,
    watchLocalBun,
  ]) {
    quietly(() => {
      watch(entry);
    });
  }
}
