# Save as .github/workflows/countercheck.yml, and require only the `countercheck` job.
name: Countercheck
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [main]
permissions:
  actions: read
  contents: read
concurrency:
  # Only first attempts on different commits share a group: any other cancelled run can block the merge.
  group: ${{ github.workflow }}-${{ github.run_attempt == '1' && contains('opened synchronize', github.event.action) && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' }}
jobs:
  shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/countercheck@v1
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
  countercheck:
    needs: shard
    # GitHub counts a skipped job as passed, so this one must run even if a shard fails or is cancelled.
    if: always()
    runs-on: macos-latest
    timeout-minutes: 60
    permissions:
      actions: read
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/countercheck@v1
        with:
          gather: true
          accept-on-approval: true
