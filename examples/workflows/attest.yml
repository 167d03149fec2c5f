# Signs each receipt without a key. See docs/reference/signing.md.
name: Countercheck
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
permissions:
  contents: read
jobs:
  countercheck:
    runs-on: macos-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pull-requests: write
    outputs:
      receipt-id: ${{ steps.verify.outputs.receipt-id }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/countercheck@v1
        id: verify

  # Only this job can sign, and it runs none of the change's code.
  attest:
    needs: countercheck
    if: ${{ !cancelled() && needs.countercheck.outputs.receipt-id && !github.event.pull_request.head.repo.fork }}
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      attestations: write
      artifact-metadata: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: countercheck-*
          merge-multiple: true
      - uses: actions/attest@v4
        with:
          subject-path: ${{ needs.countercheck.outputs.receipt-id }}.json
          predicate-type: urn:countercheck:receipt:v1
          predicate-path: ${{ needs.countercheck.outputs.receipt-id }}.json
