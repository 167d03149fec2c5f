import path from 'node:path';
import { CHECK_FILE_PATH } from '../../config/schema.js';
import { CountercheckError } from '../../lib/errors.js';
import { listSome } from '../../lib/text.js';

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
