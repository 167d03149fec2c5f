import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { BaselineRun } from '../core/judge/evidence.js';
import type { Ledger } from '../core/ledger.js';
import type { TestResult } from '../core/report.js';
import { sha256 } from '../core/seal.js';
import { writeAtomically } from './files.js';

interface StoredLedger extends Omit<Ledger, 'tests' | 'runnerOfFile'> {
  readonly tests: TestResult[];
  readonly runnerOfFile: [string, string][];
}
type StoredRun = Omit<BaselineRun, 'ledger'> & { readonly ledger: StoredLedger | null };

function fileFor(cacheDir: string, key: string): string {
  return path.join(cacheDir, 'baselines', key);
}

/** The file is its own checksum, then JSON, so that a damaged one is simply a miss. */
export function saveBaseline(cacheDir: string, key: string, run: BaselineRun): void {
  const { ledger } = run;
  const stored: StoredRun = {
    ...run,
    ledger: ledger && {
      ...ledger,
      tests: [...ledger.tests.values()],
      runnerOfFile: [...ledger.runnerOfFile],
    },
  };
  const json = Buffer.from(JSON.stringify(stored));
  const file = fileFor(cacheDir, key);
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeAtomically(file, Buffer.concat([Buffer.from(sha256(json)), json]));
}

export function loadBaseline(cacheDir: string, key: string): BaselineRun | undefined {
  let content: Buffer;
  try {
    content = readFileSync(fileFor(cacheDir, key));
  } catch {
    return undefined;
  }
  const json = content.subarray(64);
  if (sha256(json) !== content.toString('latin1', 0, 64)) return undefined;
  const { ledger, result, ...rest } = JSON.parse(json.toString()) as StoredRun;
  return {
    ...rest,
    result: { ...result, cached: true },
    ledger: ledger && {
      ...ledger,
      tests: new Map(ledger.tests.map((test) => [test.id, test])),
      runnerOfFile: new Map(ledger.runnerOfFile),
    },
  };
}
