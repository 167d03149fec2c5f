import type { TestEvent } from '../../shared/observer/report-file.cjs';

export interface Counts {
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
}

/** From `running N tests` to the summary. Tests can print anything in between. */
export interface Block {
  readonly announced: number;
  /** What followed each `test NAME ... `; empty if a print got in the way. */
  readonly seen: Map<string, string>;
  /** The last list of names under `failures:`. */
  failures: string[];
  readonly details: Map<string, string[]>;
  counts: Counts | null;
}

export type Result = Pick<TestEvent, 'outcome'> & { name: string; detail: string[] };

export const TEST_LINE =
  /test ((?:(?!test \S+ \.\.\. ).){1,1000}?)(?: - (?:should panic|compile fail|compile))? +\.\.\. (.*)/;
export const DOCTEST = /^(.+?) - (.*?) ?\(line (\d+)\)$/;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured/;
const STATUS = /^(ok|FAILED|ignored)/;
const DETAIL_LINES = 200;

/** Reads libtest's text. A block inside another comes from a test's child, and is dropped. */
export class LibtestReader {
  readonly blocks: Block[] = [];
  private open: Block[] = [];
  private waiting: string | null = null;
  private detail: string[] | null = null;
  private isListing = false;

  /** The binary has ended, whether or not it printed a summary. */
  reset(): void {
    this.open = [];
  }

  line(line: string): void {
    const announced = /^running (\d+) tests?( \(shuffle seed: \d+\))?$/.exec(line)?.[1];
    const summary = SUMMARY.exec(line)?.slice(1).map(Number);
    const block = this.open[this.open.length - 1];
    const isQuoted = this.detail !== null && !this.isListing && block !== undefined;
    if (announced && !isQuoted) this.begin(Number(announced));
    else if (summary && !isQuoted) this.end(summary);
    else if (block) this.read(line, block);
  }

  private begin(announced: number): void {
    const block = { announced, seen: new Map(), failures: [], details: new Map(), counts: null };
    if (this.open.length === 0) this.blocks.push(block);
    this.open.push(block);
    this.detail = null;
    this.isListing = false;
  }

  private end([passed = 0, failed = 0, skipped = 0, measured = 0]: number[]): void {
    const total = passed + failed + skipped + measured;
    const index = this.open.map(({ announced }) => announced).lastIndexOf(total);
    if (index < 0) return;
    const [block, ...unended] = this.open.splice(index);
    if (!block) return;
    for (const inner of unended) {
      for (const [name, status] of inner.seen) block.seen.set(name, status);
      for (const [name, detail] of inner.details) block.details.set(name, detail);
      block.failures = inner.failures;
    }
    block.counts = { passed: passed + measured, failed, skipped };
    this.detail = null;
    this.isListing = false;
  }

  private read(line: string, block: Block): void {
    const heading = /^---- (.+) stdout ----$/.exec(line)?.[1];
    if (line === 'failures:' || line === 'successes:') {
      if (line === 'failures:') block.failures = [];
      this.isListing = true;
    } else if (heading) {
      block.details.set(heading, (this.detail = []));
      this.isListing = false;
    } else if (this.isListing && /^( {4}\S|$)/.test(line)) {
      if (line) block.failures.push(line.trim());
    } else if (this.detail) {
      this.isListing = false;
      if (this.detail.push(line) > DETAIL_LINES) this.detail.splice(0, DETAIL_LINES / 2);
    } else {
      this.isListing = false;
      this.readProgress(line, block);
    }
  }

  private readProgress(line: string, block: Block): void {
    const [, name, rest = line] = (line.includes(' ... ') ? TEST_LINE.exec(line) : null) ?? [];
    const status = STATUS.exec(rest)?.[1];
    if (name) {
      block.seen.set(name, status ?? '');
      this.waiting = status ? null : name;
    } else if (this.waiting && status && block.seen.has(this.waiting)) {
      block.seen.set(this.waiting, status);
    }
  }
}

/**
 * The block's tests, or null if they do not add up to its summary. `realNames` is asked only when
 * tests have printed lines that look like results.
 */
export function settle(block: Block, realNames: () => Set<string> | null): Result[] | null {
  const { counts, seen } = block;
  const real = seen.size > block.announced || !counts ? realNames() : null;
  const names = [...seen.keys()].filter((name) => real?.has(name) ?? true);
  const failures = new Set(counts?.failed ? block.failures : []);
  const results = names.flatMap((name): Result[] => {
    const status = seen.get(name);
    if (!counts && !status) return [];
    const hasFailed = counts ? failures.has(name) : status === 'FAILED';
    const outcome = hasFailed ? 'failed' : status === 'ignored' ? 'skipped' : 'passed';
    return [{ name, outcome, detail: block.details.get(name) ?? [] }];
  });
  const addsUp = (['passed', 'failed', 'skipped'] as const).every(
    (kind) => !counts || results.filter(({ outcome }) => outcome === kind).length === counts[kind],
  );
  return addsUp ? results : null;
}
