name: Countercheck
description: Find out whether a coding agent's "all tests pass" is true, by running the base's tests in a sandbox.
branding:
  icon: check-square
  color: green

inputs:
  github-token:
    description: Posts the comment and fetches a missing base. Checks never see it.
    default: ${{ github.token }}
  claim:
    description: What the agent says it did. Defaults to the pull request's title and body.
  agent:
    description: The agent's name, for the receipt.
  model:
    description: The model's name, for the receipt.
  cost-usd:
    description: What the change cost, in US dollars, for the receipt.
  base:
    description: The branch, tag or commit that supplies the checks. Defaults to the pull request's base; other events need it.
  working-directory:
    description: The folder of the checkout, relative to the workspace.
    default: .
  sandbox:
    description: '`required` fails without a sandbox, `auto` goes on without one and warns, `none` uses none.'
    default: required
  comment:
    description: Whether to keep a verdict comment on the pull request.
    default: 'true'
  fail-on:
    description: '`unverified` fails the step unless the change is verified, `failed` only when it failed, `never` on no verdict.'
    default: unverified

outputs:
  verdict:
    description: '`verified`, `unverified` or `failed`.'
  receipt-id:
    description: The receipt's id, which is the first 16 digits of its seal.
  receipt-path:
    description: The absolute path of the receipt on the runner.

runs:
  using: node24
  main: dist/action/index.js
