# Save as .github/workflows/countercheck-accept.yml, beside countercheck.yml.
# It only starts the gate again. The gate reads the comment and decides whether it counts.
name: Countercheck accept
on:
  issue_comment:
    types: [created]
permissions:
  actions: write
  pull-requests: read
jobs:
  rerun:
    if: >-
      github.event.issue.pull_request &&
      github.event.comment.user.type == 'User' &&
      contains(github.event.comment.body, '/countercheck accept')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - name: Re-run the gate on the pull request's head
        env:
          GH_TOKEN: ${{ github.token }}
          GATE: countercheck.yml
          PULL: ${{ github.event.issue.number }}
          COMMENTER: ${{ github.event.comment.user.login }}
        run: |
          repo="repos/$GITHUB_REPOSITORY"
          permission=$(gh api "$repo/collaborators/$COMMENTER/permission" --jq .permission)
          if [ "$permission" != admin ] && [ "$permission" != write ]; then
            echo "Only people with write access can accept a test change."
            exit 0
          fi
          head=$(gh api "$repo/pulls/$PULL" --jq .head.sha)
          runs="$repo/actions/workflows/$GATE/runs?event=pull_request&head_sha=$head"
          run=$(gh api "$runs" --jq '.workflow_runs[0].id // empty')
          if [ -z "$run" ]; then
            echo "::error::$GATE has not run on $head. Set GATE to the file name of the gate's workflow."
            exit 1
          fi
          # A run that is under way may have read the comments already, and cannot be re-run yet.
          while
            state=$(gh api "$repo/actions/runs/$run" --jq '.conclusion // "running"')
            [ "$state" = running ]
          do sleep 20; done
          case "$state" in
            failure | cancelled | timed_out) gh api --method POST "$repo/actions/runs/$run/rerun" ;;
            *) echo "The gate's run ended as $state, so it is not re-run." ;;
          esac
