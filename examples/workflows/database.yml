# Save as .github/workflows/countercheck.yml, and database.checks.toml as .countercheck/checks.toml.
name: Countercheck
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [main]
permissions:
  contents: read
  pull-requests: write
concurrency:
  # Only runs of different commits share a group: a run cancelled on the same commit can block the merge.
  group: ${{ github.workflow }}-${{ contains('opened synchronize', github.event.action) && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' }}
jobs:
  countercheck:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: sudo apt-get update && sudo apt-get install -y postgresql
      - uses: OWNER/countercheck@v1
