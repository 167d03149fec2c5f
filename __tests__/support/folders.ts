import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const PROJECT = path.resolve('.');

/** Path to content. Null deletes; text that starts with `#!` is made executable. */
export type Files = Record<string, string | Buffer | null>;

const folders: string[] = [];

/** An empty folder that is removed after the test file. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'cct-')));
  folders.push(folder);
  return folder;
}

export function removeTempFolders() {
  for (const folder of folders.splice(0)) {
    spawnSync('chmod', ['-R', 'u+rwX', folder]);
    rmSync(folder, { recursive: true, force: true });
  }
}

export function writeFiles(root: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    if (content === null) {
      rmSync(file, { recursive: true });
      continue;
    }
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: content.toString().startsWith('#!') ? 0o755 : 0o644 });
  }
}
