import type { Golden } from '../core/check-file/expectations.js';
import type { CheckContext } from './command.js';
import type { Expectation } from './expectation.js';

export function expectGolden(golden: Golden, context: CheckContext): Expectation {
  throw new Error(String([golden, context].length));
}
