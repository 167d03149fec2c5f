// A part of the tests cannot meet a coverage threshold, so a narrowed run is freed of it. Jest and
// Vitest hold their own thresholds. These tools hold theirs in a process around the runner.
import { afterLoad } from './intercept.cjs';
import { peekSettings } from './observation.cjs';

const LAUNCHER = /\/(c8|nyc)\/bin\/\1\.js$/;
const CHECKER = /\/(c8\/lib\/commands\/check-coverage|nyc\/index)\.js$/;

interface Checker {
  checkCoverages?: () => Promise<void>;
  readonly prototype?: { checkCoverage?: () => Promise<void> };
}

export function liftThresholds(entry: string): void {
  if (!LAUNCHER.test(entry)) return;
  const select = peekSettings()?.select;
  if (!select || select.keepsThresholds) return;
  afterLoad(CHECKER, (checker: Checker) => {
    const pass = (): Promise<void> => Promise.resolve();
    if (checker.prototype) checker.prototype.checkCoverage = pass;
    else checker.checkCoverages = pass;
  });
}
