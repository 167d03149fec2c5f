import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DefaultArtifactClient } from '@actions/artifact';
import { warning } from '@actions/core';
import type { VerifyResult } from '../verify/request.js';
import { renderPage } from '../render/page/page.js';
import { examineReceipt } from '../receipt/store.js';
import { shortMessage } from './client.js';
import type { WorkflowEvent } from './event.js';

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
  let folder: string | undefined;
  try {
    folder = mkdtempSync(path.join(tmpdir(), 'countercheck-artifact-'));
    const receiptFile = path.join(folder, `${receipt.id}.json`);
    const contextFile = path.join(folder, CONTEXT_FILE);
    const pageFile = path.join(folder, PAGE_FILE);
    copyFileSync(receiptPath, receiptFile);
    writeFileSync(contextFile, JSON.stringify(context));
    const { html } = await renderPage([examineReceipt(receiptFile)], {
      project: `${event.owner}/${event.repo}`,
      showArgument: (name) => name,
    });
    writeFileSync(pageFile, html);
    // Names must be unique within a run, which matrix jobs share.
    const { id } = await new DefaultArtifactClient().uploadArtifact(
      `countercheck-receipt-${receipt.id}`,
      [receiptFile, contextFile, pageFile],
      folder,
    );
    return id === undefined ? event.runUrl : `${event.runUrl}/artifacts/${id}`;
  } catch (error) {
    warning(
      `The receipt could not be uploaded (${shortMessage(error)}). The verdict stands. To keep the receipt, re-run the job, or copy the file that the \`receipt-path\` output names.`,
    );
    return null;
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
