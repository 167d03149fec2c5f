import path from 'node:path';
import { DefaultArtifactClient } from '@actions/artifact';
import { warning } from '@actions/core';
import type { VerifyResult } from '../engine/request.js';
import { briefly } from './client.js';
import type { WorkflowEvent } from './event.js';

/** Uploads the receipt and returns its address. A failure only warns, and gives null. */
export async function uploadReceipt(
  event: WorkflowEvent,
  { receipt, receiptPath }: VerifyResult,
): Promise<string | null> {
  try {
    // Names must be unique within a run, which matrix jobs share.
    const { id } = await new DefaultArtifactClient().uploadArtifact(
      `countercheck-receipt-${receipt.id}`,
      [receiptPath],
      path.dirname(receiptPath),
    );
    return id === undefined ? event.runUrl : `${event.runUrl}/artifacts/${id}`;
  } catch (error) {
    warning(
      `The receipt could not be uploaded (${briefly(error)}). The verdict stands. To keep the receipt, re-run the job, or copy the file that the \`receipt-path\` output names.`,
    );
    return null;
  }
}
