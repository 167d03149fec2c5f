name: Sandbox

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sandbox:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Set up bubblewrap
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update || true
          sudo apt-get install -y bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: node dist/cli/index.js doctor --sandbox
      - run: npm ci
        if: ${{ !cancelled() }}
      - run: npm test -- __tests__/sandbox
        if: ${{ !cancelled() }}
        env:
          COUNTERCHECK_TEST_NO_SKIP: '1'
