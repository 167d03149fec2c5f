import { cargo } from './cargo.js';
import { go } from './go.js';
import { jest } from './jest.js';
import { mocha } from './mocha.js';
import { nodeTest } from './node-test.js';
import { pytest } from './pytest.js';
import type { Runner } from './runner.js';
import { unittest } from './unittest.js';
import { vitest } from './vitest.js';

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
