import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { vacate } from './paths.js';

const NAME = '.gitconfig';
const IDENTITY = '[user]\nname = Countercheck\nemail = countercheck@example.com\n';
const ANY_OWNER = '[safe]\ndirectory = *\n';

/**
 * Gives the private home a git identity, since tests that commit rely on the developer's. It goes
 * in a file because GIT_AUTHOR_NAME and the like would override an identity that a test configures.
 */
export function writeGitSettings(home: string, { isConfined }: { isConfined: boolean }): void {
  // An earlier check may have added to the file with `git config --global`.
  if (existsSync(path.join(home, NAME))) return;
  // Some mounts give new files another owner, and git then refuses the repository. Without a
  // sandbox that refusal stays, because it keeps another user's /tmp/.git from running programs.
  writeFileSync(vacate(home, NAME), IDENTITY + (isConfined ? ANY_OWNER : ''), { flag: 'wx' });
}
