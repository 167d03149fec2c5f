import type { Budget } from '../../config/expectations.js';
import { describeMiss, MetricReader } from './metric.js';
import { failure } from '../../model/verdict.js';
import { maskSecrets } from '../../sandbox/mask.js';
import type { Expectation } from '../expectation.js';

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
