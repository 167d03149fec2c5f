import type { ToolStep } from './project.js';

export const WORKFLOW_PATH = '.github/workflows/countercheck.yml';
export const PLACEHOLDER_ACTION = 'OWNER/countercheck@v1';

const opening = (branch: string): string => `name: Countercheck
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [${JSON.stringify(branch)}]
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: \${{ github.workflow }}-\${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: \${{ github.event.action == 'synchronize' }}
jobs:
  countercheck:
    runs-on: macos-latest
    steps:`;

const CHECKOUT: ToolStep = { uses: 'actions/checkout@v7', with: { 'persist-credentials': false } };

function stepLines(step: ToolStep): string[] {
  if ('run' in step) return [`- run: ${step.run}`];
  const inputs = Object.entries(step.with ?? {}).map(
    ([name, value]) => `    ${name}: ${JSON.stringify(value)}`,
  );
  return [`- uses: ${step.uses}`, ...(inputs.length > 0 ? ['  with:', ...inputs] : [])];
}

export function workflowText(steps: readonly ToolStep[], action: string, branch: string): string {
  const lines = [
    ...[CHECKOUT, ...steps].flatMap(stepLines),
    "# Add no install step: it would run the pull request's code first. [[setup]] does that job.",
    ...stepLines({ uses: action }),
  ];
  return `${opening(branch)}\n${lines.map((line) => `      ${line}\n`).join('')}`;
}
