import type { Budget } from '../config/schema.js';
import { printable, truncate } from '../lib/text.js';
import { maskSecrets } from '../sandbox/mask.js';
import type { Expectation } from './result.js';

const LONGEST_LINE = 1000;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Says how a value misses its budget. Returns null if the value is within it. */
function describeMiss(
  budget: Budget,
  text: string | undefined,
  secrets: readonly string[],
): string | null {
  const { metric, min, max } = budget;
  if (text === undefined) return `printed no line "METRIC ${metric}=<number>"`;
  const value = NUMBER.test(text) ? Number(text) : NaN;
  const shown = truncate(maskSecrets(text, secrets), 60);
  if (!Number.isFinite(value))
    return `gave ${metric} = "${shown}", which is not a number such as 0.93`;
  const gave = `gave ${metric} = ${shown}`;
  if (min !== undefined && value < min) return `${gave}, below the minimum of ${min}`;
  if (max !== undefined && value > max) return `${gave}, above the maximum of ${max}`;
  return null;
}

/** Holds the last `METRIC name=value` line, in output of any size, against the budget. */
export function expectBudget(budget: Budget, secrets: readonly string[]): Expectation {
  let partial = '';
  let last: string | undefined;
  const onOutput = (chunk: Buffer): void => {
    const text = partial + chunk.toString('latin1');
    const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    partial = text.slice(end, end + LONGEST_LINE);
    if (!text.includes('METRIC')) return;
    for (const line of text.slice(0, end).split(/[\r\n]/)) {
      if (line.length >= LONGEST_LINE || !line.includes('METRIC')) continue;
      const plain = printable(Buffer.from(line, 'latin1').toString()).trim();
      const [, name, value] = /^METRIC\s+([^\s=]+)\s*=\s*(.*)$/.exec(plain) ?? [];
      if (name === budget.metric) last = value;
    }
  };
  return {
    onOutput,
    shortcomings() {
      onOutput(Buffer.from('\n'));
      const miss = describeMiss(budget, last, secrets);
      return miss ? [{ code: 'budget_missed', message: miss }] : [];
    },
  };
}
