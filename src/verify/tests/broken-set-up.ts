import { type CheckRun, failuresOf, reportedBy } from '../../execute/job.js';
import { hasRun } from '../../model/test-report.js';

const ERROR_LINE = /^.*(error|fail|cannot|could not|not found|no such).*$/gim;

/** Numbers are left out, since times and positions differ between two runs. */
function errorsIn(run: CheckRun): string[] {
  const texts = [run.result.output_tail, ...failuresOf(run).map(({ message = '' }) => message)];
  return texts.flatMap((text) => text.replace(/\d+/g, '').match(ERROR_LINE) ?? []);
}

/** Whether both runs of a check that has tests ended before the first one, with the same errors. */
export function failsAlikeBeforeTests(run: CheckRun, onBase: CheckRun | undefined): boolean {
  if (!onBase || run.result.exit_code !== onBase.result.exit_code || run.result.passed)
    return false;
  if ([run, onBase].some((each) => reportedBy(each, hasRun).length > 0)) return false;
  const [errors, known] = [errorsIn(run), new Set(errorsIn(onBase))];
  return errors.length > 0 && errors.every((line) => known.has(line));
}
