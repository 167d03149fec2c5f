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

const BY_LANGUAGE: readonly (readonly [RegExp, Runner])[] = [
  [/\.py$/, pytest],
  [/\.[cm]?[jt]sx?$/, jest],
  [/_test\.go$/, go],
  [/\.rs$/, cargo],
  [/_spec\.rb$/, rspec],
  [/\.rb$/, minitest],
  [/\.php$/, phpunit],
  [/\.(java|kt)$/, maven],
];

/** For a runner that is known only by its report: one whose way of planting suits this file. */
export function planterFor(file: string): Runner | undefined {
  return BY_LANGUAGE.find(([language]) => language.test(file))?.[1];
}
