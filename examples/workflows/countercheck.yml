name: Countercheck
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: countercheck-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  countercheck:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/countercheck@v1
