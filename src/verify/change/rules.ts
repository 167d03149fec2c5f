import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { CHECK_FILE_LIMIT, parseCheckFile } from '../../config/parse.js';
import { CHECK_FILE_PATH, type CheckFile } from '../../config/schema.js';
import type { Rules } from '../../execute/change.js';
import type { VerifyRequest } from '../../execute/request.js';
import { listFiles } from '../../files/checkout.js';
import type { ObjectStore } from '../../git/object-store.js';
import { NO_PROJECTS } from '../../languages/shared/starter.js';
import { sha256 } from '../../lib/digest.js';
import { CountercheckError, errorCode, errorMessage, orUndefined } from '../../lib/errors.js';
import { readLimited } from '../../lib/files.js';
import { parentFolders } from '../../lib/globs.js';
import { isWithin } from '../../lib/paths.js';
import { listSome, shortRevision } from '../../lib/text.js';
import { SYMLINK_MODE } from '../../model/tree.js';
import type { Source } from '../../workspace/source.js';

const isMisplaced = (file: string): boolean =>
  file.endsWith(`/${CHECK_FILE_PATH}`) && !NO_PROJECTS.test(file.slice(0, -CHECK_FILE_PATH.length));

/** The error for a repository with no check file at its root. It names any that `files` has elsewhere. */
function noCheckFile(files: readonly string[], searched: string): CountercheckError {
  const misplaced = files.filter(isMisplaced);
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

/** The working tree's check file. */
export function readUnlockedRules(root: string): Rules {
  const bytes = readLimited(path.join(root, CHECK_FILE_PATH), 1, 'check file');
  const file = withoutPrivileges(parseCheckFile(bytes, CHECK_FILE_PATH));
  return { file, sha256: sha256(bytes), lockedTo: null };
}

/** The file of `--checks`. It is locked unless the working tree holds it, or a link on the way to it. */
function readGivenRules({ repository, base }: Source, given: string): Rules {
  const absolute = given === '-' ? '/dev/stdin' : path.resolve(given);
  const bytes = readLimited(absolute, 1, 'check file');
  const file = parseCheckFile(bytes, given);
  const isInside = [...parentFolders(absolute).filter(Boolean), absolute].some((each) =>
    isWithin(orUndefined(() => realpathSync(each)) ?? each, repository.root),
  );
  const known = { sha256: sha256(bytes), origin: { path: absolute, origin: 'given' } } as const;
  return isInside
    ? { ...known, file: withoutPrivileges(file), lockedTo: null }
    : { ...known, file, lockedTo: base.tip };
}

/** The checks that `init` would write for the base. */
export async function readFoundRules(
  source: Source,
  findChecks: NonNullable<VerifyRequest['findChecks']>,
): Promise<Rules> {
  const { tip } = source.base;
  const { text, sources } = await findChecks(source);
  return {
    file: parseCheckFile(Buffer.from(text), `the checks found at ${shortRevision(tip)}`),
    sha256: sha256(text),
    lockedTo: tip,
    origin: { path: '', origin: 'found', found_in: [...sources] },
  };
}

/** A gate's file may lie in another repository, as that of a required workflow does. */
async function isUnderGate({ store, base, repository }: Source, file?: string): Promise<boolean> {
  if (file === undefined) return false;
  return !!(await store.find(base.tip, file)) || !(await store.find(repository.head, file));
}

export type RulesRequest = Pick<VerifyRequest, 'base' | 'checksFile' | 'findChecks' | 'gateFile'>;

/**
 * The first that there is of: the file given, the base's, the change's own, and checks that are found.
 * A gate that already runs on found checks keeps them, so a first check file is an edit to review.
 */
export async function lockRules(source: Source, request: RulesRequest): Promise<Rules> {
  if (request.checksFile !== undefined) return readGivenRules(source, request.checksFile);
  const { store, base, repository, host } = source;
  const baseRef = shortRevision(request.base);
  const locked = await readRules(store, base.tip, `${CHECK_FILE_PATH} at ${baseRef}`).catch(
    (error: unknown) => {
      if (errorCode(error) !== 'invalid_check_file') throw error;
      const message = `${errorMessage(error)} Checks are read from the base, so commit the fix there.`;
      throw new CountercheckError('invalid_check_file', message, error);
    },
  );
  if (locked) return locked;
  const { findChecks } = request;
  if (existsSync(path.join(repository.root, CHECK_FILE_PATH))) {
    const isGated = findChecks && (await isUnderGate(source, request.gateFile));
    const found = isGated ? await readFoundRules(source, findChecks) : undefined;
    return found?.file.check.length ? found : readUnlockedRules(repository.root);
  }
  const files = await listFiles(repository.root, host.env);
  // Whoever wrote a check file in the wrong folder does not want it passed over in silence.
  if (!findChecks || files.some(isMisplaced))
    throw noCheckFile(files, `, at ${baseRef} or in the working tree`);
  return readFoundRules(source, findChecks);
}
