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
  # Only first attempts on different commits share a group: any other cancelled run can block the merge.
  group: ${{ github.workflow }}-${{ github.run_attempt == '1' && contains('opened synchronize', github.event.action) && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' }}
jobs:
  countercheck:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: sudo apt-get update || true; sudo apt-get install -y postgresql
      - run: sudo systemctl stop postgresql
      - uses: OWNER/countercheck@v1
