import { randomUUID } from 'node:crypto';
import type { Progress } from '../execute/request.js';
import { oneLine, printable } from '../lib/text.js';
import { describeTree, formatDuration } from './wording.js';

/** Wraps untrusted text so that GitHub's runner ignores any `::command::` or `##[command]` in it. */
export function withoutWorkflowCommands(text: string): string {
  const token = randomUUID();
  return `::stop-commands::${token}\n${text.replace(/\n$/, '')}\n::${token}::\n`;
}

function describeRun(name: string, stage: string): string {
  const isSetup = /^set-up(?: \d+)?$/.test(name) && stage !== 'baseline';
  return `"${oneLine(name)}"${isSetup ? '' : ` ${describeTree(stage)}`}`;
}

export function renderProgress(progress: Progress): string {
  switch (progress.kind) {
    case 'step':
      return oneLine(progress.message);
    case 'proof':
      return `proof: ${oneLine(progress.message)}`;
    case 'warning':
      return `warning: ${printable(progress.message)}`;
    case 'check_started': {
      const { name, stage, reason } = progress;
      return `running ${describeRun(name, stage)}${reason ? ` (${oneLine(reason)})` : ''}`;
    }
    case 'check_finished': {
      const { stage, name, passed, duration_ms } = progress.result;
      // These runs are meant to fail, or told to pass, so either word would mislead.
      const isSteered = stage === 'canary' || stage === 'proof' || progress.keepGoing;
      const outcome = isSteered ? 'ran' : passed ? 'passed' : 'failed';
      return `${describeRun(name, stage)}: ${outcome} in ${formatDuration(duration_ms)}`;
    }
  }
}
