// Findings about what a check file expects besides passing tests: golden files, budgets, scans and read-backs.
import { listSome, plural } from '../lib/text.js';
import { author, define, type Entry, maintainer, type Step } from './entry.js';
import { type OfRun, theCheck } from './runs.js';

/** How a command missed its golden file or budget. */
export interface Shortcoming {
  readonly code: keyof typeof OUTPUTS;
  /** Follows the check's name, as in `gave size = 9, above the maximum of 8`. */
  readonly message: string;
  /** Takes the place of the code's usual next step. */
  readonly remedy?: string | undefined;
  readonly details?: string[];
}

type Missed = OfRun & Shortcoming & { readonly onBaseToo: boolean };

function missed(
  verdict: 'failed' | 'unverified',
  usual: Step,
  doc: string,
): Entry<Omit<Missed, 'code'>> {
  return {
    verdict,
    traits: ['missed-expectation'],
    says: (f) =>
      `${theCheck(f)} ${f.message}${f.onBaseToo && verdict === 'failed' ? '; it fails on the base too' : ''}`,
    next: (f) => ({ ...usual, what: f.remedy ?? usual.what }),
    doc,
  };
}

export const OUTPUTS = {
  golden_mismatch: missed(
    'failed',
    author('make the output match the expected file'),
    'A [golden](data-checks.md#golden-files) output differs from its expected file.',
  ),
  golden_missing: missed(
    'failed',
    author('make the check write its output'),
    'A golden output was not written.',
  ),
  golden_unreadable: missed(
    'failed',
    author('make the check write output that can be read'),
    'A golden output is malformed, too large or no plain file.',
  ),
  budget_missed: missed(
    'failed',
    author('bring the figure within its budget'),
    'A metric is out of bounds, missing or no number.',
  ),
  golden_unusable: missed(
    'unverified',
    maintainer('repair the expected file on the base'),
    'The expected file is missing or unreadable.',
  ),
  golden_undecided: missed(
    'unverified',
    maintainer('lower "tolerance", add an id column, or drop "sort_rows"'),
    'Too many rows lie within the tolerance of each other to pair them.',
  ),
};

interface OfRule {
  /** Such as `forbid rule "no TODOs"`. */
  readonly rule: string;
}

interface OfFiles extends OfRule {
  readonly paths: readonly string[];
}

interface Matches extends OfRule {
  readonly lines: number;
  readonly files: number;
  /** `added`: the rule counts only added lines. `untouched`: the change edits none of the files. */
  readonly scope: 'added' | 'untouched' | 'all';
  /** The rule's own message. */
  readonly advice: string;
  readonly details: string[];
}

interface MissingItems extends OfFiles {
  readonly missing: number;
  readonly listed: number;
  readonly files: number;
  readonly details: string[];
}

/** `unread` names the files and says why they were not read. */
type ScanGap =
  | (MissingItems & { readonly gap: 'items'; readonly unread: string })
  | (OfRule & { readonly gap: 'new_files' | 'old_files'; readonly unread: string })
  | (OfRule & { readonly gap: 'too_many_links' })
  | (OfFiles & { readonly gap: 'dead_links' });

function describeMissing({ rule, missing, listed, files, paths }: MissingItems): string {
  const where = files === 0 ? ': there is no file' : ` in ${plural(files, 'file')}`;
  return `the ${rule} finds no match for ${missing} of ${plural(listed, 'item')}${where} at ${listSome(paths)}`;
}

function describeGap(f: ScanGap): string {
  switch (f.gap) {
    case 'items':
      return `${describeMissing(f)}; it did not read ${f.unread}`;
    case 'new_files':
      return `the ${f.rule} did not read ${f.unread}`;
    case 'old_files':
      return `the ${f.rule} did not read ${f.unread}: narrow its "paths", or fetch the files`;
    case 'too_many_links':
      return `the ${f.rule} could not follow every symlink, as they lead to too many files`;
    case 'dead_links':
      return `the ${f.rule} did not follow links that lead to no file of the change: ${listSome(f.paths)}`;
  }
}

export const SCANS = {
  forbidden_text: define<Matches>({
    verdict: 'failed',
    says: ({ rule, lines, files, scope, advice }) => {
      const matches = `${plural(lines, scope === 'added' ? 'added line' : 'line')} in ${plural(files, 'file')}`;
      const old = ' that the change leaves alone (scope = "added" allows old lines)';
      return `the ${rule} matches ${matches}${scope === 'untouched' ? old : ''}${advice && `: ${advice}`}`;
    },
    next: author('remove the forbidden text'),
    doc: 'A forbid rule matches.',
  }),
  coverage_missing: define<MissingItems>({
    verdict: 'failed',
    says: describeMissing,
    next: author('cover the missing items'),
    doc: 'An item of a coverage list is not found.',
  }),
  coverage_list_unusable: define<OfRule & { list: string; problem: string; remedy: string }>({
    verdict: 'unverified',
    says: (f) => `the ${f.rule} cannot run, as ${f.list} ${f.problem}`,
    next: (f) => maintainer(f.remedy),
    doc: 'A coverage list is missing, empty or not text.',
  }),
  scan_no_files: define<OfFiles & { findsOthers: boolean }>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: (f) => f.findsOthers },
    says: (f) =>
      `the ${f.rule} finds no file at ${listSome(f.paths)}${f.findsOthers ? ': correct its "paths"' : ''}`,
    next: maintainer(`correct the rule's "paths"`),
    doc: "A forbid rule's `paths` match no file. It is only a note if some of them do.",
  }),
  scan_incomplete: define<ScanGap>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: ({ gap }) => gap === 'old_files' || gap === 'dead_links' },
    says: describeGap,
    next: ({ gap }) =>
      gap === 'too_many_links'
        ? author('remove the symlinks to folders')
        : author('make those files readable, or ask a maintainer to narrow the "paths"'),
    doc: 'A scan could not read every file. It is only a note if the change leaves those files alone, or they are links to nothing.',
  }),
  scan_timed_out: define<OfRule & { path: string }>({
    verdict: 'unverified',
    traits: ['transient'],
    says: (f) => `the ${f.rule} did not finish, as the scan ran out of time in ${f.path}`,
    next: maintainer('narrow the "paths" or simplify the patterns that read that file'),
    doc: 'A scan ran out of time.',
  }),
  scan_binary: define<OfFiles>({
    verdict: 'verified',
    says: (f) =>
      `the ${f.rule} read only the lines of plain text in binary files: ${listSome(f.paths)}`,
    doc: 'A scan passed over binary files.',
  }),
};

interface Asked {
  readonly name: string;
  readonly attempts: number;
  readonly seconds: number;
  /** The variables in its `pass_env` that are not set. */
  readonly unset: readonly string[];
}

type Unanswered = Asked & { readonly cause: string; readonly remedy: string };
type WronglyAnswered = Asked & { readonly details: string[] };

function tellReadback({ name, attempts, seconds, unset }: Asked, what: string, cause = ''): string {
  const waited = attempts > 1 ? ` after ${plural(attempts, 'attempt')} in ${seconds} s` : '';
  const missing = unset.length > 0 ? `. Not set, though in pass_env: ${unset.join(', ')}` : '';
  return `the read-back "${name}" ${what}${waited}${cause && `: ${cause}`}${missing}`;
}

export const READBACKS = {
  readback_failed: define<WronglyAnswered>({
    verdict: 'failed',
    says: (f) => tellReadback(f, 'got a wrong answer'),
    next: author('finish the work, so that the read-back gets the expected answer'),
    doc: 'A [read-back](data-checks.md#read-backs) gets a wrong answer.',
  }),
  readback_not_asked: define<Unanswered | WronglyAnswered>({
    verdict: 'unverified',
    says: (f) =>
      'cause' in f
        ? `the read-back "${f.name}" was not run: ${f.cause}`
        : tellReadback(f, 'got a wrong answer'),
    next: (f) =>
      maintainer(
        'remedy' in f ? f.remedy : 'give the read-back the address and variables that it needs',
      ),
    doc: 'A read-back lacks a variable or a valid address.',
  }),
  readback_unreachable: define<Unanswered>({
    verdict: 'unverified',
    says: (f) => tellReadback(f, 'could not be judged', f.cause),
    next: (f) => maintainer(f.remedy),
    doc: 'A read-back gets no answer.',
  }),
  readback_too_large: define<Unanswered>({
    verdict: 'unverified',
    says: (f) => tellReadback(f, 'could not be judged', f.cause),
    next: (f) => maintainer(f.remedy),
    doc: 'A read-back gets too much to judge.',
  }),
};
