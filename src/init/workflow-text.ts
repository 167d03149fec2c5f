import { isAttributesFile } from '../model/tree.js';
import type { Project, ToolStep } from '../languages/shared/starter.js';

export const WORKFLOW_PATH = '.github/workflows/countercheck.yml';
export const PLACEHOLDER_ACTION = 'OWNER/countercheck@v1';
export const DEFAULT_RUNNER = 'macos-latest';

export interface WorkflowChoices {
  readonly action: string;
  readonly runner: string;
}

const opening = (branch: string, runner: string): string => `name: Countercheck
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [${JSON.stringify(branch)}]
permissions:
  actions: read
  contents: read
  pull-requests: write
concurrency:
  # Only runs of different commits share a group: a run cancelled on the same commit can block the merge.
  group: \${{ github.workflow }}-\${{ contains('opened synchronize', github.event.action) && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: \${{ github.event.action == 'synchronize' }}
jobs:
  countercheck:
    runs-on: ${runner}
    timeout-minutes: 60
    steps:`;

function checkoutStep(project: Project): ToolStep {
  const usesLfs = project.files.some(
    (path) => isAttributesFile(path) && /^[^#\n]*\bfilter=lfs\b/m.test(project.read(path)),
  );
  const inputs = {
    'persist-credentials': false,
    ...(project.exists('.gitmodules') && { submodules: 'recursive' }),
    ...(usesLfs && { lfs: true }),
  };
  return { uses: 'actions/checkout@v7', with: inputs };
}

function stepLines(step: ToolStep): string[] {
  if ('run' in step) return [`- run: ${step.run}`];
  const inputs = Object.entries(step.with ?? {}).map(
    ([name, value]) => `    ${name}: ${JSON.stringify(value)}`,
  );
  return [`- uses: ${step.uses}`, ...(inputs.length > 0 ? ['  with:', ...inputs] : [])];
}

export function workflowText(
  project: Project,
  steps: readonly ToolStep[],
  branch: string,
  { action, runner }: WorkflowChoices,
): string {
  const lines = [
    ...[checkoutStep(project), ...steps].flatMap(stepLines),
    "# Add no install step: it would run the pull request's code first. [[setup]] does that job.",
    ...stepLines({ uses: action, with: { 'accept-on-approval': true } }),
  ];
  return `${opening(branch, runner)}\n${lines.map((line) => `      ${line}\n`).join('')}`;
}
