import type { Budget } from '../../config/expectations.js';
import { printable, truncate } from '../../lib/text.js';

const LONGEST_LINE = 1000;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Finds the last `METRIC name=value` line in output of any size. */
export class MetricReader {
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

/** How a value misses its budget, or null if it doesn't. */
export function describeMiss(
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
