import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { type ExecOutput, getExecOutput } from '@actions/exec';
import type { Repository } from '../git/repository.js';
import { gitMissing } from '../git/run.js';

/** Runs one of the Action's own git commands. A failure is returned in `exitCode`, not thrown. */
export async function execGit(
  repository: Repository,
  args: readonly string[],
  extraEnv: Readonly<Record<string, string>> = {},
): Promise<ExecOutput> {
  const command = repository.git.command(args, extraEnv);
  try {
    // The toolkit splits its first argument into words, so the path is quoted.
    const program = `"${findGit(command.env.PATH ?? '').replaceAll('"', '\\"')}"`;
    return await getExecOutput(program, command.args, {
      cwd: command.cwd,
      env: command.env,
      // Commit messages could hold workflow commands, and git's settings hold the token.
      silent: true,
      ignoreReturnCode: true,
    });
  } catch (error) {
    throw gitMissing(error);
  }
}

/** The toolkit would search the job's own PATH, where a relative entry can lead into the change. */
function findGit(searchPath: string): string {
  const candidates = searchPath.split(':').map((folder) => path.join(folder, 'git'));
  const program = candidates.find(isProgram);
  if (program === undefined) throw new Error('it is not on PATH');
  return program;
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
