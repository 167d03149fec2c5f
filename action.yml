name: Countercheck
description: Find out whether a coding agent's "all tests pass" is true, by running the base's tests in a sandbox.
branding:
  icon: check-square
  color: green

inputs:
  github-token:
    description: Reads and posts comments, and fetches a missing base. Checks never see it.
    default: ${{ github.token }}
  claim:
    description: What the agent says it did. Defaults to the pull request's title and body.
  agent:
    description: The agent's name, for the receipt. Defaults to the agent whose marks the pull request bears.
  model:
    description: The model's name, for the receipt.
  cost-usd:
    description: What the change cost, in US dollars, for the receipt.
  agent-log:
    description: The agent's log, relative to the workspace, for the model, cost and claim that are not given.
  signing-key:
    description: The private key from `countercheck keygen`, as PEM text from a secret. Signs the receipt. Checks never see it.
  base:
    description: The branch, tag or commit that supplies the checks. Found by itself on `pull_request`, `merge_group` and `push`.
  working-directory:
    description: The folder of the checkout, relative to the workspace.
    default: .
  sandbox:
    description: '`required` fails without a full sandbox, `auto` goes on with a weaker one or none and warns, `none` uses none.'
    default: required
  proof:
    description: How far to test that the tests show the change. `full`, `quick` (undoes no edit and plants no bug) or `none`. Defaults to what the check file says, or `full`. It cannot lower what the check file requires.
  jobs:
    description: How many stages and matrix runs may run side by side. 1 runs each alone. Defaults to as many stages as idle cores and memory allow.
  shard:
    description: As in `2/4`. Does one job's part of the work and uploads it, and gives no verdict.
  gather:
    description: Whether to pool the results of this run's shards and judge them. It needs `actions` read permission.
    default: 'false'
  comment:
    description: Whether to keep a verdict comment on the pull request.
    default: 'true'
  relay-run:
    description: The id of a finished run of the gate that could not comment, such as a fork's. Posts its comment, and runs no check.
  comment-author:
    description: The login that a GitHub App's token comments as, such as `my-app[bot]`. Other tokens don't need it.
  accept-from-author:
    description: Whether the pull request's author may accept its test edits. Agents often hold the author's login.
    default: 'false'
  accept-on-approval:
    description: Whether an approving review by someone with write access accepts the test edits that the comment shows. It never accepts a way round a failing test.
    default: 'false'
  label:
    description: Names this step's comment and keeps it apart from others. Defaults to the matrix values and the working directory.
  matrix:
    description: Supplies the default `label`. There is no need to set it.
    default: ${{ toJSON(matrix) }}
  fail-on:
    description: '`unverified` passes only a verified change, `failed` passes an unverified one too, `never` passes any verdict.'
    default: unverified

outputs:
  verdict:
    description: '`verified`, `unverified` or `failed`.'
  proof:
    description: '`proven`, `partial`, `unproven`, `nothing_to_prove` or `not_measured`.'
  receipt-id:
    description: The receipt's id, which is the first 16 digits of its seal. The artifact `countercheck-receipt-<id>` holds the receipt and its page.
  receipt-path:
    description: The absolute path of the receipt on the runner.

runs:
  using: node24
  main: dist/action/index.js
