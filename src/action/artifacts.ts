// The one store for all that a run hands to another: baselines, evidence, shards and receipts. Any
// run can upload an artifact of any name, so each reader says which ones it trusts, and why.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DefaultArtifactClient } from '@actions/artifact';
import { unzipSync } from 'fflate';
import type * as z from 'zod';
import { isTooDeep, parseObject, TOO_DEEP } from '../lib/json.js';
import { readUpTo } from '../lib/stream.js';
import { decodeText } from '../lib/text.js';
import type { Client, Context } from './client.js';

export const MIB = 1024 * 1024;

export type Artifact = Awaited<ReturnType<Client['rest']['actions']['getArtifact']>>['data'];

/** Uploads files, given by name, as one artifact of this run. Returns its id. */
export async function uploadArtifact(
  name: string,
  files: Readonly<Record<string, string | Buffer>>,
): Promise<number | undefined> {
  const folder = mkdtempSync(path.join(tmpdir(), 'countercheck-artifact-'));
  try {
    const paths = Object.entries(files).map(([file, content]) => {
      writeFileSync(path.join(folder, file), content);
      return path.join(folder, file);
    });
    return (await new DefaultArtifactClient().uploadArtifact(name, paths, folder)).id;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The artifacts that have not expired: those of one run, or those of one name from any run. */
export async function listArtifacts(
  { client, repo }: Context,
  { runId, name }: { runId?: number; name?: string },
): Promise<Artifact[]> {
  const { actions } = client.rest;
  const query = { ...repo, per_page: 100, ...(name !== undefined && { name }) };
  // Anyone can add artifacts of a name, so only the newest page of those is read.
  const all =
    runId === undefined
      ? (await actions.listArtifactsForRepo(query)).data.artifacts
      : await client.paginate(actions.listWorkflowRunArtifacts, { ...query, run_id: runId });
  return all.filter((each) => !each.expired && each.name === (name ?? each.name));
}

/** An artifact's zip archive, in memory. */
export async function downloadArtifact(
  { client, repo }: Context,
  artifact: Artifact,
  limit: number,
): Promise<Buffer> {
  const tooLarge = new Error(`it is larger than ${limit / MIB} MiB`);
  if (artifact.size_in_bytes > limit) throw tooLarge;
  const { data } = await client.rest.actions.downloadArtifact({
    ...repo,
    artifact_id: artifact.id,
    archive_format: 'zip',
    request: { parseSuccessResponseBody: false },
  });
  // The uploader supplies the listed size, so the real size is checked too.
  const zip = await readUpTo(data as AsyncIterable<Uint8Array>, limit);
  if (!zip) throw tooLarge;
  return zip;
}

/** One file of an artifact. */
export async function downloadFile(
  context: Context,
  artifact: Artifact,
  file: string,
  limit = 64 * MIB,
): Promise<Uint8Array> {
  const { [file]: bytes } = unzipSync(await downloadArtifact(context, artifact, limit), {
    filter: ({ name, originalSize }) => name === file && originalSize <= limit,
  });
  if (!bytes) throw new Error(`it has no ${file} of at most ${limit / MIB} MiB`);
  return bytes;
}

/** Opens a JSON object from an artifact. `label` names it in errors. */
export function openJson<Content>(
  schema: z.ZodType<Content>,
  bytes: Uint8Array,
  label: string,
): Content {
  const stored = parseObject(decodeText(bytes));
  if (Object.keys(stored).length === 0) throw new Error(`${label} is empty, or is not JSON`);
  if (isTooDeep(stored)) throw new Error(`${label} ${TOO_DEEP}`);
  const parsed = schema.safeParse(stored);
  if (parsed.success) return parsed.data;
  throw new Error(`${label} is not Countercheck's`);
}
