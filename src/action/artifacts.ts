// The one store for all that a run hands to another: baselines, evidence, shards and receipts. Any
// run can upload an artifact of any name, so each reader says which ones it trusts, and why.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DefaultArtifactClient } from '@actions/artifact';
import { unzipSync } from 'fflate';
import type * as z from 'zod';
import { isTooDeep, parseObject, TOO_DEEP } from '../lib/json.js';
import { decodeText } from '../lib/text.js';
import type { Client } from './client.js';
import type { WorkflowEvent } from './event.js';

export const MIB = 1024 * 1024;

type Repository = Pick<WorkflowEvent, 'owner' | 'repo'>;

export type Artifact = Awaited<ReturnType<Client['rest']['actions']['getArtifact']>>['data'];

/** The artifacts of one run, or those of one name from any run. */
type Search = { readonly runId: number; readonly name?: string } | { readonly name: string };

/** One kind of artifact, which holds one file. */
interface ArtifactKind<Content> {
  readonly search: Search;
  /** The rule of trust: which of the artifacts that were found may be read. */
  trusted(found: Artifact[]): Artifact[] | Promise<Artifact[]>;
  readonly file: string;
  readonly limit: number;
  /** `label` names the artifact in errors. */
  open(bytes: Uint8Array, label: string): Content;
}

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

/** The artifacts that have not expired. */
export async function listArtifacts(
  client: Client,
  { owner, repo }: Repository,
  search: Search,
): Promise<Artifact[]> {
  const { actions } = client.rest;
  const { name } = search;
  const query = { owner, repo, per_page: 100, ...(name !== undefined && { name }) };
  // Anyone can add artifacts of a name, so only the newest page of those is read.
  const all =
    'runId' in search
      ? await client.paginate(actions.listWorkflowRunArtifacts, { ...query, run_id: search.runId })
      : (await actions.listArtifactsForRepo(query)).data.artifacts;
  return all.filter((each) => !each.expired && each.name === (name ?? each.name));
}

/** An artifact's zip archive, in memory. */
export async function downloadArtifact(
  client: Client,
  { owner, repo }: Repository,
  artifact: Artifact,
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
async function downloadFile(
  client: Client,
  repository: Repository,
  artifact: Artifact,
  file: string,
  limit: number,
): Promise<Uint8Array> {
  const { [file]: bytes } = unzipSync(await downloadArtifact(client, repository, artifact, limit), {
    filter: ({ name, originalSize }) => name === file && originalSize <= limit,
  });
  if (!bytes) throw new Error(`it has no ${file} of at most ${limit / MIB} MiB`);
  return bytes;
}

/** The contents of the artifacts that pass their kind's rule of trust. */
export async function readArtifacts<Content>(
  client: Client,
  repository: Repository,
  kind: ArtifactKind<Content>,
): Promise<Content[]> {
  const contents: Content[] = [];
  for (const artifact of await kind.trusted(await listArtifacts(client, repository, kind.search))) {
    const bytes = await downloadFile(client, repository, artifact, kind.file, kind.limit);
    contents.push(kind.open(bytes, `The artifact ${artifact.name}`));
  }
  return contents;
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
