import { summary, warning } from '@actions/core';
import { shortMessage } from './client.js';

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
