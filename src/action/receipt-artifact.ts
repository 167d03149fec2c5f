// A run uploads its receipt for people, and for a `workflow_run` workflow to post its comment. That
// workflow trusts nothing in it, and reads it only if it is of the commit that GitHub says was run.
import { readFileSync } from 'node:fs';
import { warning } from '@actions/core';
import { unzipSync } from 'fflate';
import * as z from 'zod';
import type { VerifyResult } from '../execute/request.js';
import type { Receipt } from '../model/receipt.js';
import { openReceipt } from '../receipt/seal.js';
import { examineReceipt } from '../receipt/store.js';
import { renderPage } from '../report/page.js';
import {
  type Artifact,
  downloadArtifact,
  listArtifacts,
  MIB,
  openJson,
  uploadArtifact,
} from './artifacts.js';
import { artifactRemedy, type Context, remedy, shortMessage } from './client.js';
import type { CommentTarget } from './comment.js';
import { urlOfRun, type WorkflowEvent } from './event.js';

const CONTEXT_FILE = 'context.json';
const PAGE_FILE = 'report.html';

/** What a `workflow_run` workflow needs, beside the receipt, to post the same comment. */
const contextSchema = z.object({
  key: z.string().regex(/^[0-9a-f]{16}$/),
  label: z.string().nullish(),
  acceptFromAuthor: z.boolean().default(false),
  acceptOnApproval: z.boolean().default(false),
  isAdoption: z.boolean().default(false),
  acceptNotes: z.array(z.string()).readonly().default([]),
});

type CommentContext = z.infer<typeof contextSchema>;

/** Uploads the receipt and its page, and returns their URL. On failure it warns and returns null. */
export async function uploadReceipt(
  event: WorkflowEvent,
  { receipt, receiptPath }: VerifyResult,
  context: CommentContext,
): Promise<string | null> {
  try {
    const files = [examineReceipt(receiptPath)];
    const { html } = await renderPage(files, event.repository, (name) => name);
    // Names must be unique within a run, which matrix jobs share.
    const id = await uploadArtifact(`countercheck-receipt-${receipt.id}`, {
      [`${receipt.id}.json`]: readFileSync(receiptPath),
      [CONTEXT_FILE]: JSON.stringify(context),
      [PAGE_FILE]: html,
    });
    return urlOfRun(event) + (id === undefined ? '' : `/artifacts/${id}`);
  } catch (error) {
    warning(
      `The receipt could not be uploaded (${shortMessage(error)}). The verdict stands. To keep the receipt, re-run the job, or copy the file that the \`receipt-path\` output names.`,
    );
    return null;
  }
}

const ARTIFACT_NAME = /^countercheck-receipt-([0-9a-f]{16})$/;
export const MOST_ARTIFACTS = 20;
const ZIP_LIMIT = MIB;
const FILE_LIMIT = 4 * MIB;

/** Only `artifactId` can be trusted: the pull request controls the job that wrote the rest. */
export interface RunReceipt {
  readonly artifactId: number;
  readonly receipt: Receipt;
  readonly context: CommentContext;
}

/** The newest usable receipt from each job of a run. Other artifacts are skipped with a warning. */
export async function readRunReceipts(
  context: Context,
  { runId, headSha }: Pick<CommentTarget, 'runId' | 'headSha'>,
): Promise<RunReceipt[]> {
  const all = await listArtifacts(context, { runId }).catch((error: unknown) => {
    warning(
      `The run's artifacts could not be listed (${shortMessage(error)}). ${remedy(error, 'actions: read')}`,
    );
    return [];
  });
  const receipts = all.filter(({ name }) => ARTIFACT_NAME.test(name)).sort((a, b) => b.id - a.id);
  if (receipts.length > MOST_ARTIFACTS) {
    warning(`Of the run's ${receipts.length} receipts, the newest ${MOST_ARTIFACTS} are read.`);
  }
  const byKey = new Map<string, RunReceipt>();
  for (const artifact of receipts.slice(0, MOST_ARTIFACTS)) {
    try {
      const found = openArtifact(artifact, await downloadArtifact(context, artifact, ZIP_LIMIT));
      const { pull_request_head, head } = found.receipt.repo;
      if ((pull_request_head ?? head) !== headSha) throw new Error('it is of another commit');
      // A re-run adds its artifacts to those of earlier attempts.
      if (!byKey.has(found.context.key)) byKey.set(found.context.key, found);
    } catch (error) {
      const next = artifactRemedy(error, "See the run's log.");
      warning(`The artifact ${artifact.name} was left out (${shortMessage(error)}). ${next}`);
    }
  }
  return [...byKey.values()];
}

function openArtifact(artifact: Artifact, zip: Buffer): RunReceipt {
  const receiptFile = `${artifact.name.replace(ARTIFACT_NAME, '$1')}.json`;
  const expected = new Set([receiptFile, CONTEXT_FILE, PAGE_FILE]);
  const wrongFiles = new Error(
    `it must hold just ${receiptFile}, ${CONTEXT_FILE} and ${PAGE_FILE}`,
  );
  // fflate keeps no more of a file than its declared size, so this bounds memory too.
  const files = unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      if (!expected.delete(name)) throw wrongFiles;
      // The comment is rendered afresh from the receipt, so the page stays packed.
      if (name === PAGE_FILE) return false;
      if (originalSize <= FILE_LIMIT) return true;
      throw new Error(`${name} is larger than ${FILE_LIMIT / MIB} MiB`);
    },
  });
  const [receiptBytes, contextBytes] = [files[receiptFile], files[CONTEXT_FILE]];
  if (!receiptBytes || !contextBytes) throw wrongFiles;
  const context = openJson(contextSchema, contextBytes, `its ${CONTEXT_FILE}`);
  const { receipt } = openReceipt(receiptBytes, receiptFile);
  return { artifactId: artifact.id, receipt, context };
}
