// Findings about all that surrounds the runs: dependencies, rules, the working tree and the claim.
import { listSome, plural, shortRevision, truncate } from '../lib/text.js';
import type { CheckResult } from '../model/receipt.js';
import { author, define, type Entry, maintainer, type Trait } from './entry.js';
import { theCheck } from './runs.js';

const MOST_NAMED = 20;
/** A shell's exit code for a command that it cannot find. */
const NO_SUCH_PROGRAM = 127;

interface Names {
  readonly names: readonly string[];
}

/** A note that lists files or variables. */
function listing(what: string, doc: string, traits: Trait[] = []): Entry<Names> {
  const says = ({ names }: Names): string => `${what}: ${listSome(names, MOST_NAMED)}`;
  return { verdict: 'verified', traits, says, doc };
}

type SetupRun = Pick<CheckResult, 'timed_out' | 'exit_code'>;

const setupEnded = ({ timed_out, exit_code }: SetupRun): string =>
  `the set-up ${timed_out ? 'timed out' : `failed (exit ${String(exit_code)})`}`;

type Uninstalled =
  | { readonly setup: 'offline' }
  | (Names & { readonly setup: 'ran' | 'none'; readonly check: string });

const INSTALL_STEPS: Record<Uninstalled['setup'], string> = {
  offline: 'run the set-up with the network, or give it "pass_env" if the registry is private',
  ran: 'see why the set-up could not install them, and let it fail when it cannot',
  none: 'add a [[setup]] to the check file that installs them',
};

export const DEPENDENCIES = {
  setup_failed: define<{ run: SetupRun }>({
    verdict: 'failed',
    traits: ['transient'],
    says: (f) => `${setupEnded(f.run)}, though it succeeds on the base`,
    next: author('fix what the output of the set-up shows'),
    doc: "A set-up fails, and the base's succeeds.",
  }),
  setup_cannot_run: define<{ run: SetupRun }>({
    verdict: 'unverified',
    traits: ['transient'],
    says: (f) => `${setupEnded(f.run)}, and fails on the base too`,
    next: (f) =>
      maintainer(
        f.run.exit_code === NO_SUCH_PROGRAM
          ? 'install the missing program where the checks run; on GitHub, `countercheck init --github` writes the steps that do'
          : 'fix the set-up on the base, or give it "pass_env" if a registry is private',
      ),
    doc: 'A set-up fails on the base too.',
  }),
  dependencies_not_installed: define<Uninstalled>({
    verdict: 'unverified',
    traits: ['transient'],
    says: (f) =>
      f.setup === 'offline'
        ? 'the dependencies changed, and were not installed, since the set-up could not reach its registry'
        : `the dependencies in ${listSome(f.names)} changed, and were not installed for this run`,
    next: (f) => maintainer(INSTALL_STEPS[f.setup]),
    doc: 'The change [edits the dependencies](../projects.md#dependencies), and no set-up installed the new ones.',
  }),
  dependency_files_changed: define<Names>({
    verdict: 'verified',
    says: (f) => `manifests or lock files changed: ${listSome(f.names)}`,
    doc: 'The change edits manifests or lock files.',
  }),
  no_setup: define({
    verdict: 'verified',
    says: () =>
      'the dependencies came from the checkout; add a [[setup]] to install them in the sandbox instead',
    doc: 'A fresh install was asked for, but the dependencies came from the checkout.',
  }),
  link_missing: define<Names & { hasSetup: boolean }>({
    verdict: 'verified',
    says: (f) =>
      `${f.hasSetup ? 'the set-up did not make these "link" folders' : 'folders named in "link" do not exist, so install the dependencies'}: ${listSome(f.names, MOST_NAMED)}`,
    doc: 'A folder in `link` is missing.',
  }),
  pass_env_missing: listing(
    'variables named in "pass_env" are not set',
    'A variable in `pass_env` is not set.',
  ),
};

export interface CheckFileFacts {
  readonly checkFile: string;
  readonly origin: 'found' | 'given' | undefined;
}

export const RULES = {
  checks_not_locked: define<CheckFileFacts & { base: string }>({
    verdict: 'unverified',
    says: (f) =>
      `${f.origin ? `${f.checkFile} lies in the working tree, where the change can edit it, so it` : `the base (${shortRevision(f.base)}) has no ${f.checkFile}, so the change's own`} was used, without its pass_env, writes and read-backs`,
    next: (f) =>
      maintainer(
        `read the check file, and ${f.origin ? 'move it out of the working tree' : 'commit it to the base'}`,
      ),
    doc: 'The check file comes from the working tree: the base has none, or `--checks` names a file there.',
  }),
  checks_found: define({
    verdict: 'verified',
    says: () =>
      'there is no check file to edit yet: `countercheck init` writes these checks to one',
    doc: 'A found check needs a maintainer, whose remedy may be a key of the check file.',
  }),
  checks_edited: define<Names>({
    verdict: 'unverified',
    traits: ['weakens-tests', 'needs-person'],
    says: (f) => `the change edits its own checks (${listSome(f.names)}); that edit was not used`,
    next: maintainer('review the edit to the checks'),
    doc: 'The change edits `.countercheck/**`.',
  }),
  hook_disabled: define<Names>({
    verdict: 'unverified',
    traits: ['weakens-tests', 'needs-person'],
    says: (f) => `the change removes or disables a Countercheck hook (${listSome(f.names)})`,
    next: maintainer('review the edit to the hook'),
    doc: "The change removes or disables the project's [Countercheck hook](../agents.md#install-the-hooks).",
  }),
  nothing_ran: define<CheckFileFacts & { hasChecks: boolean }>({
    verdict: 'unverified',
    says(f) {
      if (f.hasChecks) return `no check ran: no changed file matches any check's "when"`;
      return f.origin === 'found'
        ? `no test command was found in the base: write one in ${f.checkFile} as [[check]] with name = "tests" and run = "COMMAND", which \`countercheck init\` starts for you`
        : `no check ran: ${f.checkFile} has no [[check]]`;
    },
    next: maintainer('add a check that applies to this change'),
    doc: 'No check ran.',
  }),
  watched_changed: define<Names & { needsReview: boolean }>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: (f) => !f.needsReview },
    traits: ['needs-person', 'prominent'],
    says: (f) => `watched files changed: ${listSome(f.names, MOST_NAMED)}`,
    next: maintainer('review the watched files'),
    doc: 'Watched files changed. It is only a note unless `watched_mode` is `"unverified"` and one of them is not new.',
  }),
  uncovered_changes: define<Names & { needsReview: boolean }>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: (f) => !f.needsReview },
    traits: ['needs-person', 'prominent'],
    says: (f) => `no check covers these changed files: ${listSome(f.names, MOST_NAMED)}`,
    next: maintainer('review those files, or add a check that covers them'),
    doc: 'No check covers a changed file. It is only a note unless `uncovered` is `"unverified"`.',
  }),
  tests_not_run: define<Record<'sources' | 'testFiles', readonly string[]>>({
    verdict: 'unverified',
    traits: ['needs-person'],
    says: (f) =>
      `the change edits ${listSome(f.sources, 2)}, and no check ran that project's tests: ${listSome(f.testFiles)}`,
    next: maintainer(
      'add a check that runs those tests, or list that source in "covers" of a check that does',
    ),
    doc: "The change edits source whose project has tests of its own, and no check ran any of them. A check's `covers` vouches for the files that it lists.",
  }),
  ci_steps_not_run: define<Names>({
    verdict: 'verified',
    traits: ['prominent', 'not-run'],
    says: (f) => `CI runs ${listSome(f.names)}, and no check does`,
    doc: "The project's CI has test steps that no check runs, and the change may reach them.",
  }),
  review_accepted: define<{ by: string | null } | { though: string }>({
    verdict: 'verified',
    traits: ['quiet'],
    says: (f) =>
      'though' in f
        ? `accepted, though ${f.though}`
        : `the edits were accepted${f.by ? ` by ${f.by}` : ''}, so the change was judged with its own tests`,
    doc: 'A digest was accepted.',
  }),
  accept_mismatch: define({
    verdict: 'verified',
    traits: ['prominent'],
    says: () =>
      'the accepted digest is not that of this review: the test edits, or the tests that object to them, have changed',
    doc: 'The accepted digest is not that of this review.',
  }),
  gate_edited: listing(
    'the change edits workflows or code owners, which decide whether this gate runs',
    'The change edits workflows or code owners.',
    ['prominent'],
  ),
  switched_off: listing('the check file switches off', 'The check file switches a defence off.'),
  pattern_matches_nothing: define<{ pattern: string; near: string | undefined }>({
    verdict: 'verified',
    says: (f) =>
      `the protected pattern "${f.pattern}" matches nothing at the base${f.near ? `; did you mean "${f.near}"?` : ''}`,
    doc: 'A `protected` glob matches no file of the base.',
  }),
  pattern_stays_in_folder: define<{ pattern: string; missed: string }>({
    verdict: 'verified',
    says: (f) =>
      `the protected pattern "${f.pattern}" does not cover ${f.missed}: "*" stays within one folder, so use "**" to go below it`,
    doc: 'A `protected` glob misses files in deeper folders.',
  }),
};

export const WORKING_TREE = {
  dirty_tree: define({
    verdict: 'unverified',
    traits: ['needs-person'],
    says: () => 'the working tree has uncommitted changes, and a clean one is required',
    next: author('commit the work'),
    doc: 'A clean tree is required, and work is uncommitted.',
  }),
  filter_not_run: define<Names | (Names & { check: string })>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: (f) => !('check' in f) },
    says: (f) =>
      'check' in f
        ? `${theCheck(f)} fails with the committed form of ${listSome(f.names)}, and a git filter's output cannot be told from an edit`
        : `git shows no edit to these files, but a filter makes them differ from the commit, and filters are never run: ${listSome(f.names, MOST_NAMED)}`,
    next: maintainer(
      'accept the difference, verify in a clone without the filter, or list those files in "unprotected"',
    ),
    doc: 'A git filter makes files look edited. It is only a note unless a check fails just because those files were put back.',
  }),
  no_change: define<{ base: string }>({
    verdict: 'verified',
    says: (f) =>
      `nothing differs from ${shortRevision(f.base)}; if the work is already committed, name the commit or branch that it started from with --base`,
    doc: 'Nothing differs from the base.',
  }),
  base_behind_upstream: define<{ base: string; upstream: string; commits: number }>({
    verdict: 'verified',
    traits: ['prominent'],
    // A branch's name must not open the sentence, where it would be capitalised.
    says: (f) =>
      `the local ${shortRevision(f.base)} lacks ${plural(f.commits, 'commit')} of ${f.upstream} that this branch holds, so other people's edits may count as part of the change: use --base ${f.upstream}`,
    doc: "The branch holds commits of the base's upstream that the local base lacks.",
  }),
  merge_in_progress: define<{ command: string }>({
    verdict: 'verified',
    says: (f) =>
      `\`git ${f.command}\` is in progress, so the edits that it brings in count as part of the change: finish it (\`git ${f.command} --continue\`) or abort it, then name the branch that the work is for with --base`,
    doc: 'A merge, rebase, cherry-pick, revert or `git am` is unfinished.',
  }),
  symlink_left_out: listing(
    'new symlinks that lead out of the repository were left out',
    'The checks could not see new symlinks that lead out of the repository.',
  ),
  submodule_empty: listing(
    'submodules are not checked out (`git submodule update --init`)',
    'The checks could not see submodules that are not checked out.',
  ),
  lfs_not_fetched: listing(
    'Git LFS files are only pointers (`git lfs pull`)',
    'The checks could not see Git LFS files that are not fetched.',
  ),
  nested_repository: listing(
    'untracked git repositories were left out',
    'The checks could not see untracked git repositories.',
  ),
  modes_ignored: listing(
    'core.fileMode is off, so these files have the mode that git would commit, not the one on disk (`git add --chmod` sets it)',
    '`core.fileMode` is off, and these modes differ on disk.',
  ),
};

type Untruth = { claims: 'fixed' } | { claims: 'old' | 'passes'; tests: readonly string[] };

const UNTRUTHS: Record<Untruth['claims'], string> = {
  fixed: 'The claim says that the code was fixed, but only tests changed.',
  old: 'The claim calls a failure old or unrelated, but this test passes without the change',
  passes: 'The claim says that this test passes, but it fails',
};

export const CLAIM = {
  claim_refuted: define<Untruth>({
    verdict: 'verified',
    traits: ['prominent'],
    says: (f) => UNTRUTHS[f.claims],
    doc: 'The run shows that something the claim says is untrue, and the note says what.',
  }),
  claim_test_not_found: define<{ name: string }>({
    verdict: 'verified',
    traits: ['prominent'],
    says: (f) =>
      `The claim says that ${truncate(f.name, 200)} passes, but no check ran a test of that name.`,
    doc: 'The claim says that a named test passes, and no check ran a test of that name.',
  }),
  claim_count_mismatch: define<{ claimed: number; passed: number }>({
    verdict: 'verified',
    traits: ['prominent'],
    says: (f) =>
      `The claim counts ${plural(f.claimed, 'passing test')}, but ${f.passed} passed here.`,
    doc: 'The claim counts tests that the run does not bear out.',
  }),
};
