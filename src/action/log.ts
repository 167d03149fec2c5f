import { info, summary, warning } from '@actions/core';
import type { Progress } from '../execute/request.js';
import { oneLine } from '../lib/text.js';
import type { Receipt } from '../model/receipt.js';
import { renderProgress, withoutWorkflowCommands } from '../render/log.js';
import { renderText } from '../render/text.js';
import { shortMessage } from './client.js';

export function logProgress(progress: Progress): void {
  if (progress.kind === 'warning') warning(oneLine(progress.message));
  else logUntrusted(renderProgress(progress));
}

/** Nobody can run `show --full` on a runner, so the log has everything. */
export function logReceipt(receipt: Receipt, notes: readonly string[]): void {
  logUntrusted(
    [renderText(receipt, { color: true, full: true }), ...notes.map(oneLine)].join('\n'),
  );
}

function logUntrusted(text: string): void {
  info(withoutWorkflowCommands(text).trimEnd());
}

/** Writes the job summary. A failure only warns. */
export async function writeSummary(markdown: string): Promise<void> {
  try {
    await summary.addRaw(markdown, true).write();
  } catch (error) {
    warning(
      `The job summary could not be written (${shortMessage(error)}). The result is in this log.`,
    );
  }
}
