import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DefaultArtifactClient } from '@actions/artifact';
import { unzipSync } from 'fflate';
import type { Client } from './client.js';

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

export const MIB = 1024 * 1024;

/** An artifact's zip archive, in memory. */
export async function downloadArtifact(
  client: Client,
  { owner, repo }: { readonly owner: string; readonly repo: string },
  artifact: { readonly id: number; readonly size_in_bytes: number },
  limit: number,
): Promise<Buffer> {
  const tooLarge = new Error(`it is larger than ${limit / MIB} MiB`);
  if (artifact.size_in_bytes > limit) throw tooLarge;
  const { data } = await client.rest.actions.downloadArtifact({
    owner,
    repo,
    artifact_id: artifact.id,
    archive_format: 'zip',
    request: { parseSuccessResponseBody: false },
  });
  const chunks: Uint8Array[] = [];
  let size = 0;
  // The uploader supplies the listed size, so the real size is checked too.
  for await (const chunk of data as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > limit) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** One file of an artifact. */
export async function downloadFile(
  client: Client,
  repository: { readonly owner: string; readonly repo: string },
  artifact: { readonly id: number; readonly size_in_bytes: number },
  file: string,
  limit: number,
): Promise<Uint8Array> {
  const { [file]: bytes } = unzipSync(await downloadArtifact(client, repository, artifact, limit), {
    filter: ({ name, originalSize }) => name === file && originalSize <= limit,
  });
  if (!bytes) throw new Error(`it has no ${file} of at most ${limit / MIB} MiB`);
  return bytes;
}
