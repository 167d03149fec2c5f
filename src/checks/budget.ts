import type { Budget } from '../core/check-file/expectations.js';
import { describeMiss, MetricReader } from '../core/metric.js';
import { failure } from '../core/verdict.js';
import { maskSecrets } from '../sandbox/mask.js';
import type { Expectation } from './expectation.js';

export function expectBudget(budget: Budget, secrets: readonly string[]): Expectation {
  const reader = new MetricReader(budget.metric);
  return {
    onOutput: reader.push,
    shortcomings() {
      const miss = describeMiss(budget, reader.finish(), (text) => maskSecrets(text, secrets));
      return miss ? [failure('budget_missed', miss)] : [];
    },
  };
}
