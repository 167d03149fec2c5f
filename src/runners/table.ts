import { cargo } from './cargo/cargo.js';
import { go } from './go/go.js';
import { jest } from './javascript/jest.js';
import { mocha } from './javascript/mocha.js';
import { nodeTest } from './javascript/node-test.js';
import { pytest } from './python/pytest.js';
import type { Runner } from './runner.js';
import { unittest } from './python/unittest.js';
import { vitest } from './javascript/vitest.js';

export const RUNNERS: readonly Runner[] = [
  pytest,
  unittest,
  nodeTest,
  jest,
  vitest,
  mocha,
  go,
  cargo,
];
