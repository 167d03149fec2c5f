import path from 'node:path';
import type { BaselineRun } from '../evidence.js';
import type { Ledger } from '../../../model/ledger.js';
import type { TestResult } from '../../../model/test-report.js';
import { cacheFolder } from '../../../cache/cache.js';
import { loadRecord, saveRecord } from '../../../cache/records.js';

interface StoredLedger extends Omit<Ledger, 'tests' | 'runnerOfFile'> {
  readonly tests: TestResult[];
  readonly runnerOfFile: [string, string][];
}
type StoredRun = Omit<BaselineRun, 'ledger'> & { readonly ledger: StoredLedger | null };

function fileFor(cacheDir: string, key: string): string {
  return path.join(cacheFolder(cacheDir, 'baselines'), key);
}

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
  saveRecord(fileFor(cacheDir, key), stored);
}

export function loadBaseline(cacheDir: string, key: string): BaselineRun | undefined {
  const stored = loadRecord(fileFor(cacheDir, key)) as StoredRun | undefined;
  if (!stored) return undefined;
  const { ledger, result, ...rest } = stored;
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
