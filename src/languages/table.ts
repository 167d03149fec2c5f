import { cmake } from './cmake/index.js';
import { go } from './go/index.js';
import { goTest } from './go/runners.js';
import { javascript } from './javascript/index.js';
import { jest } from './javascript/runners.js';
import { jvm } from './jvm/index.js';
import { maven } from './jvm/runners.js';
import type { Language } from './language.js';
import { php } from './php/index.js';
import { phpunit } from './php/runners.js';
import { plantPythonCanary, type TestName } from './python/canary.js';
import { python } from './python/index.js';
import { ruby } from './ruby/index.js';
import { minitest, rspec } from './ruby/runners.js';
import type { Runner } from './runner.js';
import { rust } from './rust/index.js';

export const LANGUAGES: readonly Language[] = [python, javascript, go, rust, ruby, php, cmake, jvm];

export const RUNNERS: readonly Runner[] = LANGUAGES.flatMap(({ runners }) => runners);

type Planter = Pick<Runner, 'plantCanary' | 'plantInside'>;

/** Reads the end of a JUnit id, as in `suite > module.Class > test[parameters]`. */
function pythonTestName(id: string): TestName | null {
  const [, owner, name] = /(?:\b([A-Z]\w*) > |^|> )(\w+)(?:[[( ][^>]*)?$/.exec(id) ?? [];
  return name ? { suites: owner ? [owner] : [], name, isSubtest: false } : null;
}

const BY_LANGUAGE: readonly (readonly [RegExp, Planter])[] = [
  [/\.py$/, { plantCanary: (site) => plantPythonCanary(site, pythonTestName, 'pytest') }],
  [/\.[cm]?[jt]sx?$/, jest],
  [/_test\.go$/, goTest],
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
