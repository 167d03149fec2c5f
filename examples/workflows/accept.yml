# Save as .github/workflows/countercheck-accept.yml, beside countercheck.yml.
# The countercheck-follow-up.yml that `init --github` writes does this too, so use only one of them.
# It only starts the gate again. The gate reads the comment and decides whether it counts.
# It holds write tokens, so never add a checkout or any step that runs the pull request's code.
name: Countercheck accept
on:
  issue_comment:
    types: [created]
permissions:
  actions: write
  pull-requests: write
jobs:
  rerun:
    if: >-
      github.event.issue.pull_request &&
      github.event.comment.user.type == 'User' &&
      contains(github.event.comment.body, '/countercheck accept')
    runs-on: ubuntu-latest
    timeout-minutes: 130
    steps:
      - name: Re-run the gate on the pull request's head
        id: rerun
        env:
          GH_TOKEN: ${{ github.token }}
          GATE: countercheck.yml
          PULL: ${{ github.event.issue.number }}
          PERSON: ${{ github.event.comment.user.login }}
          REASON: commanded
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
          pulls=$(api 'pull-requests: read' pulls --method GET -f state=open -f "head=$branch" --jq ".[] | select(.head.sha == \"$HEAD\").number")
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
        uses: OWNER/countercheck@v1
        with:
          relay-run: ${{ steps.rerun.outputs.run }}
