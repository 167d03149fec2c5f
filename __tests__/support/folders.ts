import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describeHost } from '../../src/lib/host.js';

export const PROJECT = path.resolve('.');

/** Path to content. Null deletes; text that starts with `#!` is made executable. */
export type Files = Record<string, string | Buffer | null>;

const folders: string[] = [];

// Seatbelt lets checks write to a Mac's temp folder, so no test could show a refusal there.
const TEMP = describeHost({}).userFolders?.data ?? tmpdir();

/** Removes a file or folder after the test file. */
export function removeLater(file: string) {
  folders.push(file);
  return file;
}

/** An empty folder that is removed after the test file. */
export function tempFolder(parent = TEMP) {
  return removeLater(realpathSync(mkdtempSync(path.join(parent, 'cct-'))));
}

/** Seatbelt opens /tmp only to a check whose copy lies elsewhere. */
export function folderOutsideTmp() {
  return tempFolder('/var/tmp');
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
