import { ctest } from './cmake/ctest.js';
import { ava } from './javascript/ava.js';
import { bun } from './javascript/bun.js';
import { jasmine } from './javascript/jasmine.js';
import { tap } from './javascript/tap.js';
import { gradle } from './jvm/gradle.js';
import { maven } from './jvm/maven.js';
import { phpunit } from './php/phpunit.js';
import { minitest } from './ruby/minitest.js';
import { rspec } from './ruby/rspec.js';
import { cargo } from './cargo/cargo.js';
import { go } from './go/go.js';
import { jest } from './javascript/jest.js';
import { mocha } from './javascript/mocha.js';
import { nodeTest } from './javascript/node-test.js';
import { django } from './python/django.js';
import { plantPythonCanary, type TestName } from './python/canary.js';
import { pytest } from './python/pytest.js';
import type { Runner } from './runner.js';
import { unittest } from './python/unittest.js';
import { vitest } from './javascript/vitest.js';

export const RUNNERS: readonly Runner[] = [
  pytest,
  unittest,
  django,
  nodeTest,
  jest,
  vitest,
  mocha,
  ava,
  jasmine,
  tap,
  bun,
  go,
  cargo,
  rspec,
  minitest,
  phpunit,
  ctest,
  maven,
  gradle,
];

type Planter = Pick<Runner, 'plantCanary' | 'plantInside'>;

/** Reads the end of a JUnit id, as in `suite > module.Class > test[parameters]`. */
function pythonTestName(id: string): TestName | null {
  const [, owner, name] = /(?:\b([A-Z]\w*) > |^|> )(\w+)(?:[[( ][^>]*)?$/.exec(id) ?? [];
  return name ? { suites: owner ? [owner] : [], name, isSubtest: false } : null;
}

const BY_LANGUAGE: readonly (readonly [RegExp, Planter])[] = [
  [/\.py$/, { plantCanary: (site) => plantPythonCanary(site, pythonTestName, 'pytest') }],
  [/\.[cm]?[jt]sx?$/, jest],
  [/_test\.go$/, go],
  [/_spec\.rb$/, rspec],
  [/\.rb$/, minitest],
  [/\.php$/, phpunit],
  [/\.(java|kt)$/, maven],
];

/** For a runner that is known only by its report: one whose way of planting suits this file. */
export function planterFor(file: string): Planter | undefined {
  return BY_LANGUAGE.find(([language]) => language.test(file))?.[1];
}

/** Whether these runners keep each test file out of every other's reach. */
export function isolateFiles(names: readonly string[]): boolean {
  return names.every((name) => RUNNERS.find((each) => each.name === name)?.isolatesFiles);
}
