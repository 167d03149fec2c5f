import { readFileSync } from 'node:fs';
import { warning } from '@actions/core';
import type { VerifyResult } from '../execute/request.js';
import { renderPage } from '../report/page.js';
import { examineReceipt } from '../receipt/store.js';
import { shortMessage } from './client.js';
import type { WorkflowEvent } from './event.js';
import { uploadArtifact } from './upload.js';

export const CONTEXT_FILE = 'context.json';
export const PAGE_FILE = 'report.html';

/** What a `workflow_run` workflow needs, beside the receipt, to post the same comment. */
export interface CommentContext {
  readonly key: string;
  readonly label: string | null;
  readonly acceptFromAuthor: boolean;
  readonly acceptOnApproval: boolean;
  readonly isAdoption: boolean;
  readonly acceptNotes: readonly string[];
}

/**
 * Uploads the receipt and its HTML page, and returns their URL. On failure it warns and returns
 * null.
 */
export async function uploadReceipt(
  event: WorkflowEvent,
  { receipt, receiptPath }: VerifyResult,
  context: CommentContext,
): Promise<string | null> {
  try {
    const file = `${receipt.id}.json`;
    const { html } = await renderPage([examineReceipt(receiptPath)], {
      project: `${event.owner}/${event.repo}`,
      showArgument: (name) => name,
    });
    // Names must be unique within a run, which matrix jobs share.
    const id = await uploadArtifact(`countercheck-receipt-${receipt.id}`, {
      [file]: readFileSync(receiptPath),
      [CONTEXT_FILE]: JSON.stringify(context),
      [PAGE_FILE]: html,
    });
    return id === undefined ? event.runUrl : `${event.runUrl}/artifacts/${id}`;
  } catch (error) {
    warning(
      `The receipt could not be uploaded (${shortMessage(error)}). The verdict stands. To keep the receipt, re-run the job, or copy the file that the \`receipt-path\` output names.`,
    );
    return null;
  }
}
