import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DefaultArtifactClient } from '@actions/artifact';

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
