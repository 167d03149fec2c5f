import { readdirSync } from 'node:fs';
import * as path from 'node:path';
import { noteMissed } from '../../shared/observer/missed.cjs';
import { Observation, quietly } from './observation.cjs';

// A new release may move its files, so its package's name decides. The others claim their process
// at once, and leave a report that is cut off.
const PROGRAM = /^(vitest|jest|ava|jasmine|tap)(\.[cm]?js)?$/;
const PACKAGE = /\/node_modules\/(vitest|jest|ava|jasmine|tap)(?:-cli)?\/(?!.*node_modules\/)/;

/** Notices a runner's command that ends with no observer attached, as under an unknown release. */
export function watchLaunchers(entry: string): void {
  const reports = process.env.COUNTERCHECK_REPORTS;
  const [, program = '', ...args] = process.argv;
  const runner = PACKAGE.exec(entry)?.[1];
  const name = path.basename(program);
  if (!reports || !runner || !(PROGRAM.test(name) || /^(cli|run)\.m?js$/.test(name))) return;
  const count = (): number => readdirSync(reports).filter((each) => each.endsWith('.jsonl')).length;
  const before = count();
  process.on('exit', () => {
    quietly(() => {
      // tap may start itself again, and that process reports.
      if (Observation.isReporting || (runner === 'tap' && count() > before)) return;
      noteMissed(reports, [runner, ...args]);
    });
  });
}
