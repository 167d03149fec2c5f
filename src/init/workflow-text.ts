import { type PresetName, PRESETS } from '../execute/services/presets.js';
import type { Starter } from './detect.js';
import type { Project, ToolStep } from '../languages/shared/starter.js';
import { isAttributesFile } from '../model/tree.js';

// No token can change a job's conclusion, so an approval has to re-run the gate. On a fork's pull
// request a review's own workflow may not do that, so it only starts a second workflow that may.
// The examples accept.yml and fork-comment.yml are parts of that one, and a test holds them equal.

const REVIEW = `# It only tells countercheck-follow-up.yml that there has been a review.
name: Countercheck review
run-name: \${{ github.event.review.state }}
on:
  pull_request_review:
    types: [submitted, dismissed]
permissions: {}
jobs:
  review:
    if: github.event.review.state != 'commented'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - run: 'true'
`;

const followUp = (action: string): string =>
  `# It holds write tokens, so never add a checkout or any step that runs the pull request's code.
name: Countercheck follow-up
on:
  workflow_run:
    workflows: [Countercheck, Countercheck review]
    types: [completed]
  issue_comment:
    types: [created]
permissions: {}
jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.path == '.github/workflows/countercheck.yml' &&
      (github.event.workflow_run.head_repository.full_name != github.repository ||
      github.event.workflow_run.actor.login == 'dependabot[bot]')
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      actions: read
      pull-requests: write
    steps:
      - uses: ${action}
  rerun:
    if: >-
      (github.event.workflow_run.event == 'pull_request_review' &&
      contains('success action_required', github.event.workflow_run.conclusion)) ||
      (github.event.issue.pull_request &&
      github.event.comment.user.type == 'User' &&
      contains(github.event.comment.body, '/countercheck accept'))
    runs-on: ubuntu-latest
    timeout-minutes: 130
    permissions:
      actions: write
      pull-requests: write
    steps:
      - name: Re-run the gate, which reads the reviews and comments and decides whether they count
        id: rerun
        env:
          GH_TOKEN: \${{ github.token }}
          GATE: countercheck.yml
          HEAD: \${{ github.event.workflow_run.head_sha }}
          PULL: \${{ github.event.issue.number }}
          PERSON: \${{ github.event.workflow_run.actor.login || github.event.comment.user.login }}
          # A first-time contributor's pull request has the review's run held, so its title is not trusted.
          REASON: \${{ github.event.workflow_run.conclusion == 'action_required' && 'unknown' || github.event.workflow_run.display_title || 'commanded' }}
        run: |
          api() {
            local permission=$1 route=$2
            shift 2
            gh api "repos/$GITHUB_REPOSITORY/$route" "$@" && return
            echo "::error::$route failed, so re-run the gate by hand. Check that $GATE is its file, and that this job's token has $permission." >&2
            return 1
          }
          # GitHub has already checked whoever dismisses a review, and that may be an app.
          if [ "$REASON" != dismissed ]; then
            access=$(api 'metadata: read' "collaborators/$PERSON/permission" --jq .permission)
            if [ "$access" != admin ] && [ "$access" != write ]; then
              echo "Only people with write access can accept a test change."
              exit 0
            fi
          fi
          [ -n "$HEAD" ] || HEAD=$(api 'pull-requests: read' "pulls/$PULL" --jq .head.sha)
          runs="actions/workflows/$GATE/runs?event=pull_request&head_sha=$HEAD"
          run=$(api 'actions: write' "$runs" --jq '.workflow_runs[0].id // empty')
          if [ -z "$run" ]; then
            echo "::warning::$GATE has not run on $HEAD, so there is nothing to re-run."
            exit 0
          fi
          # Waits for the end of an attempt after the given one, and reads how it ended.
          finish() {
            while true; do
              facts=$(api 'actions: write' "actions/runs/$run" --jq '[.conclusion // "running", .run_attempt,
                .head_repository.id != .repository.id or .actor.login == "dependabot[bot]",
                .head_repository.owner.login + ":" + .head_branch] | @tsv')
              read -r state attempt read_only branch <<< "$facts"
              if [ "$state" != running ] && [ "$attempt" -gt "$1" ]; then return; fi
              sleep 20
            done
          }
          # A run that is under way may have missed what was said, and cannot be re-run yet.
          finish 0
          pulls=$(api 'pull-requests: read' pulls --method GET -f state=open -f "head=$branch" --jq ".[] | select(.head.sha == \\"$HEAD\\").number")
          if [ -z "$pulls" ]; then
            echo "No open pull request is at $HEAD any more, so its run is not repeated."
            exit 0
          fi
          # Accepting can only turn the gate green, and taking an approval back can only turn it red.
          case $state in
            success) reasons='dismissed changes_requested unknown' ;;
            failure | cancelled | timed_out) reasons='approved commanded unknown' ;;
            *) reasons= ;;
          esac
          if [[ " $reasons " != *" $REASON "* ]]; then
            echo "The gate's run ended as $state, so it is not re-run."
            exit 0
          fi
          # A review counts only for edits that a verdict comment offers for approval.
          if [ "$REASON" != commanded ]; then
            offers=$(for pull in $pulls; do
              api 'pull-requests: read' "issues/$pull/comments" --paginate --jq '.[].body
                | select(startswith("<!-- countercheck:")) | contains("<!-- countercheck-shown:")' || exit
            done)
            if [[ $offers == *false* && $offers != *true* ]]; then
              echo "The verdict does not depend on a review, so the gate is not re-run."
              exit 0
            fi
          fi
          api 'actions: write' "actions/runs/$run/rerun" --method POST
          # That run cannot comment, and one that this token starts may trigger no workflow that can.
          if [ "$read_only" = true ]; then
            finish "$attempt"
            echo "run=$run" >> "$GITHUB_OUTPUT"
          fi
      - if: steps.rerun.outputs.run
        uses: ${action}
        with:
          relay-run: \${{ steps.rerun.outputs.run }}
`;

/** The workflows that re-run the gate after a review or an accept comment, and post the comment for forks, by path. */
export function followUpWorkflows(action: string): [path: string, text: string][] {
  return [
    ['.github/workflows/countercheck-review.yml', REVIEW],
    ['.github/workflows/countercheck-follow-up.yml', followUp(action)],
  ];
}

export const WORKFLOW_PATH = '.github/workflows/countercheck.yml';
export const PLACEHOLDER_ACTION = 'OWNER/countercheck@v1';
export const DEFAULT_RUNNER = 'macos-latest';
/** Chrome's own sandbox cannot start inside that of macOS. */
const BROWSER_RUNNER = 'ubuntu-latest';

export interface WorkflowChoices {
  readonly action: string;
  readonly runner?: string | undefined;
}

const opening = (branch: string, runner: string): string => `name: Countercheck
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [${JSON.stringify(branch)}]
permissions:
  actions: read
  contents: read
  pull-requests: write
concurrency:
  # Only first attempts on different commits share a group: any other cancelled run can block the merge.
  group: \${{ github.workflow }}-\${{ github.run_attempt == '1' && contains('opened synchronize', github.event.action) && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: \${{ github.event.action == 'synchronize' }}
jobs:
  countercheck:
    runs-on: ${runner}
    timeout-minutes: 60
    steps:`;

function checkoutStep(project: Project): ToolStep {
  const usesLfs = project.files.some(
    (path) => isAttributesFile(path) && /^[^#\n]*\bfilter=lfs\b/m.test(project.read(path)),
  );
  const inputs = {
    'persist-credentials': false,
    ...(project.exists('.gitmodules') && { submodules: 'recursive' }),
    ...(usesLfs && { lfs: true }),
  };
  return { uses: 'actions/checkout@v7', with: inputs };
}

function installSteps(uses: readonly PresetName[], runner: string): ToolStep[] {
  if (uses.length === 0) return [];
  const packages = (manager: 'apt' | 'brew'): string =>
    [...new Set(uses)].map((use) => PRESETS[use].packages[manager]).join(' ');
  if (runner.startsWith('macos')) return [{ run: `brew install ${packages('brew')}` }];
  // Ubuntu's profile for MySQL allows no data folder but the system's.
  const release = 'sudo apparmor_parser --remove /etc/apparmor.d/usr.sbin.mysqld || true';
  return [
    // One source that is down fails the update, though the packages come from another.
    { run: `sudo apt-get update || true; sudo apt-get install -y ${packages('apt')}` },
    // Installing a server starts it, and the tests could take it for the sandbox's own.
    { run: 'sudo systemctl stop postgresql mysql mariadb redis-server || true' },
    ...(uses.includes('mysql') ? [{ run: release }] : []),
  ];
}

function stepLines(step: ToolStep): string[] {
  if ('run' in step) return [`- run: ${step.run}`];
  const inputs = Object.entries(step.with ?? {}).map(
    ([name, value]) => `    ${name}: ${JSON.stringify(value)}`,
  );
  return [`- uses: ${step.uses}`, ...(inputs.length > 0 ? ['  with:', ...inputs] : [])];
}

export function workflowText(
  project: Project,
  {
    steps,
    services,
    drivesBrowser,
  }: Pick<Starter, 'steps' | 'drivesBrowser'> & {
    readonly services: readonly { readonly use?: PresetName | undefined }[];
  },
  branch: string,
  { action, runner = drivesBrowser ? BROWSER_RUNNER : DEFAULT_RUNNER }: WorkflowChoices,
): string {
  const servers = installSteps(
    services.flatMap(({ use }) => use ?? []),
    runner,
  );
  const lines = [
    ...[checkoutStep(project), ...steps, ...servers].flatMap(stepLines),
    "# Add no install step: it would run the pull request's code first. [[setup]] does that job.",
    ...stepLines({ uses: action, with: { 'accept-on-approval': true } }),
  ];
  return `${opening(branch, runner)}\n${lines.map((line) => `      ${line}\n`).join('')}`;
}
