# Save as .github/workflows/countercheck-comment.yml, beside countercheck.yml.
# The countercheck-follow-up.yml that `init --github` writes does this too, so use only one of them.
# It holds a write token, so never add a checkout or any step that runs the pull request's code.
name: Countercheck comment
on:
  workflow_run:
    workflows: [Countercheck]
    types: [completed]
permissions:
  actions: read
  pull-requests: write
jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.path == '.github/workflows/countercheck.yml' &&
      (github.event.workflow_run.head_repository.full_name != github.repository ||
      github.event.workflow_run.actor.login == 'dependabot[bot]')
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: OWNER/countercheck@v1
