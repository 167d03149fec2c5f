// No token can change a job's conclusion, so an approval has to re-run the gate. On a fork's pull
// request a review's own workflow may not do that, so it only starts a second workflow that may.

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

const followUp = (
  action: string,
): string => `# It holds write tokens, so never add a checkout or any step that runs the pull request's code.
name: Countercheck follow-up
on:
  workflow_run:
    workflows: [Countercheck, Countercheck review]
    types: [completed]
permissions: {}
jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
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
      github.event.workflow_run.event == 'pull_request_review' &&
      github.event.workflow_run.conclusion == 'success'
    runs-on: ubuntu-latest
    timeout-minutes: 70
    permissions:
      actions: write
    steps:
      - name: Re-run the gate, which reads the reviews and decides whether they count
        env:
          GH_TOKEN: \${{ github.token }}
          HEAD: \${{ github.event.workflow_run.head_sha }}
          REVIEWER: \${{ github.event.workflow_run.actor.login }}
          REVIEW: \${{ github.event.workflow_run.display_title }}
        run: |
          repo="repos/$GITHUB_REPOSITORY"
          permission=$(gh api "$repo/collaborators/$REVIEWER/permission" --jq .permission)
          [ "$permission" = admin ] || [ "$permission" = write ] || exit 0
          runs="$repo/actions/workflows/countercheck.yml/runs?event=pull_request&head_sha=$HEAD"
          run=$(gh api "$runs" --jq '.workflow_runs[0].id // empty')
          [ -n "$run" ] || exit 0
          # A run that is under way may have read the reviews already, and cannot be re-run yet.
          while
            state=$(gh api "$repo/actions/runs/$run" --jq '.conclusion // "running"')
            [ "$state" = running ]
          do sleep 20; done
          # An approval can only turn the gate green, and taking one back can only turn it red.
          case "$REVIEW $state" in
            'approved success') ;;
            approved* | *success) gh api --method POST "$repo/actions/runs/$run/rerun" ;;
          esac
`;

/** The workflows that let approvals count, and that post the comment for forks, by path. */
export function followUpWorkflows(action: string): [path: string, text: string][] {
  return [
    ['.github/workflows/countercheck-review.yml', REVIEW],
    ['.github/workflows/countercheck-follow-up.yml', followUp(action)],
  ];
}
