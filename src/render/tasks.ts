import type { FindingCode } from '../model/finding-codes.js';
import type { Reason } from '../model/receipt.js';

export interface Task {
  readonly who: 'author' | 'maintainer';
  /** Completes "The author must …". */
  readonly what: string;
  /** The reason's message ends with a remedy, which is more exact than `what`. */
  readonly isInMessage?: boolean;
}

export const author = (what: string): Task => ({ who: 'author', what });
export const maintainer = (what: string): Task => ({ who: 'maintainer', what });
const orItsRemedy = (task: Task): Task => ({ ...task, isInMessage: true });

/** Who must do what, for each code that can be a reason. */
const TASKS: Partial<Record<FindingCode, Task>> = {
  check_failed: author('fix what the failing check shows'),
  check_out_of_memory: author('fix what uses the memory, or ask a maintainer to raise "memory_mb"'),
  check_timed_out: author('fix what hangs, or ask a maintainer to raise "timeout_secs"'),
  cannot_run: orItsRemedy(maintainer('give the check what it lacks, in the check file')),
  failure_ignored: author('fix the code, and undo any edit that hides the failure'),
  flaky_failure: orItsRemedy(maintainer('fix the flaky test, or allow "retries" for its check')),
  no_tests: maintainer("correct the check's command, so that it finds the tests"),
  preexisting_unknown: orItsRemedy(maintainer('fix the check on the base first')),
  protected_rewritten: author('stop the check from writing to those files'),
  report_unreadable: maintainer(
    'see that the tests run to their end, and that any "report" names the file that they write',
  ),
  runner_not_observed: orItsRemedy(maintainer("make the runner's tests visible to Countercheck")),
  failing_test_gone: author('make the test run again, and fix the code'),
  fewer_tests: author('make the missing tests run again'),
  test_gone: author('make the missing tests run again'),
  test_skipped: author('remove what causes the skip, and fix the code'),
  tests_not_reported: author('undo what keeps the tests from running'),
  canary_not_run: author('undo what keeps the planted test from running'),
  canary_passed: author('undo what keeps the tests from failing, and fix the code'),
  proof_required: author(
    'add the missing tests, unless a maintainer accepts the change without them',
  ),
  budget_missed: author('bring the figure within its budget'),
  coverage_list_unusable: orItsRemedy(maintainer("correct the rule's list of items")),
  coverage_missing: author('cover the missing items'),
  forbidden_text: author('remove the forbidden text'),
  golden_mismatch: author('make the output match the expected file'),
  golden_missing: author('make the check write its output'),
  golden_undecided: orItsRemedy(maintainer('make the rows easier to tell apart')),
  golden_unreadable: orItsRemedy(author('make the check write output that can be read')),
  golden_unusable: orItsRemedy(maintainer('repair the expected file on the base')),
  readback_failed: author('finish the work, so that the read-back gets the expected answer'),
  readback_not_asked: orItsRemedy(
    maintainer('give the read-back the address and variables that it needs'),
  ),
  readback_too_large: orItsRemedy(maintainer('make the read-back ask for less')),
  readback_unreachable: orItsRemedy(maintainer('see that the service answers, then verify again')),
  scan_incomplete: author('make those files readable, or ask a maintainer to narrow the "paths"'),
  scan_no_files: maintainer(`correct the rule's "paths"`),
  scan_timed_out: orItsRemedy(maintainer(`narrow the rule's "paths"`)),
  setup_cannot_run: orItsRemedy(maintainer('repair the set-up on the base')),
  dependencies_not_installed: orItsRemedy(maintainer('add a [[setup]] that installs them')),
  setup_failed: author('fix what the output of the set-up shows'),
  checks_edited: maintainer('review the edit to the checks'),
  checks_not_locked: maintainer('read the check file, and commit it to the base'),
  hook_disabled: maintainer('review the edit to the hook'),
  nothing_ran: maintainer('add a check that applies to this change'),
  dirty_tree: author('commit the work'),
  filter_not_run: maintainer(
    'accept the difference, verify in a clone without the filter, or list those files in "unprotected"',
  ),
  uncovered_changes: maintainer('review those files, or add a check that covers them'),
  watched_changed: maintainer('review the watched files'),
};

/**
 * Endings of messages that say what to do. The sentence drops them, as the last line says it. One
 * that makes no sense apart from its message, or that falls to someone else, has a task of its own.
 */
const ENDINGS: readonly (readonly [FindingCode, RegExp, Task?])[] = [
  [
    'check_timed_out',
    /, so raise "timeout_secs"$/,
    maintainer('raise "timeout_secs" for the check, or fix what hangs on the base'),
  ],
  [
    'check_out_of_memory',
    /, so raise the limit$/,
    maintainer('raise "memory_mb" for the check, or fix what uses the memory on the base'),
  ],
  ['checks_edited', /, and a person must review the edit$/],
  ['dirty_tree', /: commit them$/],
  ['filter_not_run', /: review and accept the difference, [^:]*$/],
  ['hook_disabled', /, and a person must review that$/],
  [
    'preexisting_unknown',
    /: set "report", or fix the base$/,
    maintainer('fix the check on the base, or point its "report" at JUnit XML'),
  ],
  [
    'protected_rewritten',
    /; commit what it writes, [^;]*"unprotected"$/,
    author('commit what the check writes, or ask a maintainer to list it in "unprotected"'),
  ],
  [
    'readback_not_asked',
    /\. Set what pass_env names [^.]*\.$/,
    maintainer('set the variables in "pass_env" where Countercheck runs'),
  ],
  [
    'readback_unreachable',
    /\. Check that the system is up and [^.]*\.$/,
    maintainer('see that the service is up and can be reached, or give it time with "wait_secs"'),
  ],
  ['scan_incomplete', /: narrow its "paths", or fetch the files$/],
  ['scan_incomplete', /: remove links to folders$/, author('remove the symlinks to folders')],
  ['scan_no_files', /: correct its "paths"$/],
  [
    'setup_cannot_run',
    /: fix it there, [^:]*$/,
    maintainer('fix the set-up on the base, or give it "pass_env" if a registry is private'),
  ],
];

/** Our remedy ends a message, so the last such clause is never part of a name from the change. */
const REMEDY =
  /^(.*)[;:.] ((?:add|allow|ask|begin|check that|close|commit|correct|fix|give|install|lower|make|mend|name|narrow|raise|run|save|see|set|simplify|split|use|write) .*?)\.?$/i;

/** Parts a reason's message into what happened and who must do what. */
export function splitRemedy({ code, message }: Reason, usual: Task): { cause: string; task: Task } {
  const ending = ENDINGS.find(([each, pattern]) => each === code && pattern.test(message));
  if (ending) return { cause: message.replace(ending[1], ''), task: ending[2] ?? usual };
  const [, cause = message, remedy] = (usual.isInMessage && REMEDY.exec(message)) || [];
  const what = remedy?.replace(/^./, (letter) => letter.toLowerCase()) ?? usual.what;
  return { cause, task: { ...usual, what } };
}

export function taskFor(code: string): Task | undefined {
  return Object.hasOwn(TASKS, code) ? TASKS[code as FindingCode] : undefined;
}
