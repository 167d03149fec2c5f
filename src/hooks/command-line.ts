import path from 'node:path';
import type { Check } from '../config/schema.js';
import { shellWord } from '../lib/shell.js';
import { SHELLS } from '../workspace/launch.js';

/** One command with nothing in it that a shell would act on, apart from globs. */
const SIMPLE_COMMAND = /^[\w ./=*:,@+-]+$/;

/** A shell command that runs a check in the working tree, from whichever folder it is typed in. */
export function commandLine({ run, cwd, env, shell }: Check, root: string): string {
  const variables = Object.entries(env).map(
    ([name, value]) => `${name}=${shellWord(String(value))}`,
  );
  const command =
    shell === 'sh' && SIMPLE_COMMAND.test(run) ? [run] : [...SHELLS[shell], run].map(shellWord);
  return [`cd ${shellWord(path.join(root, cwd))} &&`, ...variables, ...command].join(' ');
}
