import type { Budget } from '../config/schema.js';
import { printable, truncate } from '../lib/text.js';
import { maskSecrets } from '../sandbox/mask.js';
import type { Expectation } from './result.js';

const LONGEST_LINE = 1000;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Finds the last `METRIC name=value` line in output of any size. */
class MetricReader {
  readonly #name: string;
  #partial = '';
  #value: string | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  readonly push = (chunk: Buffer): void => {
    const text = this.#partial + chunk.toString('latin1');
    const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    this.#partial = text.slice(end, end + LONGEST_LINE);
    if (!text.includes('METRIC')) return;
    for (const line of text.slice(0, end).split(/[\r\n]/)) {
      if (line.length >= LONGEST_LINE || !line.includes('METRIC')) continue;
      const plain = printable(Buffer.from(line, 'latin1').toString()).trim();
      const [, name, value] = /^METRIC\s+([^\s=]+)\s*=\s*(.*)$/.exec(plain) ?? [];
      if (name === this.#name) this.#value = value;
    }
  };

  finish(): string | undefined {
    this.push(Buffer.from('\n'));
    return this.#value;
  }
}

/** Says how a value misses its budget. Returns null if the value is within it. */
function describeMiss(
  { metric, min, max }: Budget,
  text: string | undefined,
  mask: (text: string) => string,
): string | null {
  if (text === undefined) return `printed no line "METRIC ${metric}=<number>"`;
  const value = NUMBER.test(text) ? Number(text) : NaN;
  const shown = truncate(mask(text), 60);
  if (!Number.isFinite(value))
    return `gave ${metric} = "${shown}", which is not a number such as 0.93`;
  if (min !== undefined && value < min)
    return `gave ${metric} = ${shown}, below the minimum of ${min}`;
  if (max !== undefined && value > max)
    return `gave ${metric} = ${shown}, above the maximum of ${max}`;
  return null;
}

export function expectBudget(budget: Budget, secrets: readonly string[]): Expectation {
  const reader = new MetricReader(budget.metric);
  return {
    onOutput: reader.push,
    shortcomings() {
      const miss = describeMiss(budget, reader.finish(), (text) => maskSecrets(text, secrets));
      return miss ? [{ code: 'budget_missed', message: miss }] : [];
    },
  };
}
