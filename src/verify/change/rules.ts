import { existsSync } from 'node:fs';
import path from 'node:path';
import { CHECK_FILE_LIMIT, parseCheckFile } from '../../config/parse.js';
import { CHECK_FILE_PATH, type CheckFile } from '../../config/schema.js';
import type { Rules } from '../../execute/change.js';
import { listFiles } from '../../files/checkout.js';
import type { ObjectStore } from '../../git/object-store.js';
import { sha256 } from '../../lib/digest.js';
import { CountercheckError, errorCode, errorMessage } from '../../lib/errors.js';
import { readLimited } from '../../lib/files.js';
import { listSome } from '../../lib/text.js';
import { SYMLINK_MODE } from '../../model/tree.js';
import type { Source } from '../../workspace/source.js';

const SUFFIX = `/${CHECK_FILE_PATH}`;

/** The error for a repository with no check file at its root. It names any that `files` has elsewhere. */
export function noCheckFile(files: readonly string[], searched = ''): CountercheckError {
  const misplaced = files.filter((file) => file.endsWith(SUFFIX));
  const [first] = misplaced;
  const remedy = first
    ? `Only the one at the repository's root is read, not ${listSome(misplaced)}. Move it to the root, give its checks \`cwd = ${JSON.stringify(path.dirname(path.dirname(first)))}\`, write its paths from the root, and commit it.`
    : 'Run `countercheck init` to write one, then commit it.';
  return new CountercheckError(
    'no_check_file',
    `There is no ${CHECK_FILE_PATH}${searched}. ${remedy}`,
  );
}

export async function readRules(
  store: ObjectStore,
  tree: string,
  label: string,
): Promise<Rules | null> {
  const version = await store.find(tree, CHECK_FILE_PATH);
  if (!version) return null;
  const bytes = (await store.read([version.id], CHECK_FILE_LIMIT)).get(version.id);
  if (!bytes || version.mode === SYMLINK_MODE) {
    throw new CountercheckError(
      'invalid_check_file',
      `${label} must be a plain file of at most 1 MiB. Replace it, and move long commands into a script beside it.`,
    );
  }
  return { file: parseCheckFile(bytes, label), sha256: sha256(bytes), lockedTo: tree };
}

/** Nobody but the change vouches for this file, so it gets no secrets and no more room. */
function withoutPrivileges(file: CheckFile): CheckFile {
  return {
    ...file,
    check: file.check.map((check) => ({ ...check, pass_env: [], writes: [], ports: [] })),
    readback: [],
    setup: file.setup.map((step) => ({ ...step, pass_env: [] })),
  };
}

export async function lockRules(source: Source, baseRef: string): Promise<Rules> {
  const locked = await readRules(
    source.store,
    source.base.tip,
    `${CHECK_FILE_PATH} at ${baseRef}`,
  ).catch((error: unknown) => {
    if (errorCode(error) !== 'invalid_check_file') throw error;
    const message = `${errorMessage(error)} Checks are read from the base, so commit the fix there.`;
    throw new CountercheckError('invalid_check_file', message, error);
  });
  if (locked) return locked;
  if (!existsSync(path.join(source.repository.root, CHECK_FILE_PATH))) {
    const files = await listFiles(source.repository.root, source.host.env);
    throw noCheckFile(files, `, at ${baseRef} or in the working tree`);
  }
  return readUnlockedRules(source.repository.root);
}

/** The working tree's check file. */
export function readUnlockedRules(root: string): Rules {
  const bytes = readLimited(path.join(root, CHECK_FILE_PATH), 1, 'check file');
  const file = withoutPrivileges(parseCheckFile(bytes, CHECK_FILE_PATH));
  return { file, sha256: sha256(bytes), lockedTo: null };
}
