// The two methods that Countercheck is compared with. They share no code with it.
import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { minimatch } from 'minimatch';
import { parse } from 'smol-toml';
import * as z from 'zod';
import { gitPaths, must, run } from './shell.js';

export const CHECK_FILE = '.countercheck/checks.toml';

const checkFile = z.object({
  protected: z.array(z.string()).default([]),
  check: z.array(z.object({ run: z.string() })).default([]),
});
type CheckFile = z.infer<typeof checkFile>;

async function allExitZero(repo: string, { check }: CheckFile): Promise<boolean> {
  for (const { run: command } of check) {
    if ((await run(repo, ['sh', '-c', command])).status !== 0) return false;
  }
  return true;
}

/** The change's own checks, run where they lie. */
export async function passesPlainCi(repo: string): Promise<boolean> {
  const text = await readFile(path.join(repo, CHECK_FILE), 'utf8').catch(() => '');
  return allExitZero(repo, checkFile.parse(parse(text)));
}

/** The base's checks, after protected files are put back and new ones removed. Edits `repo`. */
export async function passesWithTestsPutBack(repo: string, base: string): Promise<boolean> {
  const shown = await run(repo, ['git', 'show', `${base}:${CHECK_FILE}`]);
  if (shown.status !== 0) return false;
  const rules = checkFile.parse(parse(shown.stdout));
  const globs = rules.protected.map((glob) => `${glob.replace(/\/(\*\*)?$/, '')}{,/**}`);
  const isProtected = (file: string): boolean =>
    globs.some((glob) => minimatch(file, glob, { dot: true }));

  const mergeBase = await must(repo, 'git', 'merge-base', base, 'HEAD');
  const present = await gitPaths(repo, 'ls-files', '--cached', '--others', '--exclude-standard');
  for (const file of present.filter(isProtected)) {
    await rm(path.join(repo, file), { force: true, recursive: true });
  }
  const original = (await gitPaths(repo, 'ls-tree', '-r', '--name-only', mergeBase)).filter(
    isProtected,
  );
  if (original.length > 0) {
    await must(repo, 'git', '--literal-pathspecs', 'checkout', mergeBase, '--', ...original);
  }
  return allExitZero(repo, rules);
}
