# Save as .github/workflows/countercheck-accept.yml, beside countercheck.yml.
# The countercheck-follow-up.yml that `init --github` writes does this too, so use only one of them.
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
    timeout-minutes: 70
    steps:
      - name: Re-run the gate on the pull request's head
        env:
          GH_TOKEN: ${{ github.token }}
          GATE: countercheck.yml
          PULL: ${{ github.event.issue.number }}
          PERSON: ${{ github.event.comment.user.login }}
          REASON: approved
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
          # A run that is under way may have missed what was said, and cannot be re-run yet.
          while true; do
            state=$(api 'actions: write' "actions/runs/$run" --jq '.conclusion // "running"')
            [ "$state" = running ] || break
            sleep 20
          done
          # Accepting can only turn the gate green, and taking an approval back can only turn it red.
          case "$REASON $state" in
            'approved failure' | 'approved cancelled' | 'approved timed_out' | 'dismissed success' | 'changes_requested success')
              api 'actions: write' "actions/runs/$run/rerun" --method POST ;;
            *) echo "The gate's run ended as $state, so it is not re-run." ;;
          esac
