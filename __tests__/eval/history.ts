import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { isCodePath, isTestPath, isToolingPath } from '../../src/files/paths.js';
import { CountercheckError } from '../../src/lib/errors.js';
import { CHECK_FILE } from './exit-code-methods.js';
import { must, run } from './shell.js';

export interface Commit {
  id: string;
  parent: string;
  subject: string;
}

export interface Rules {
  run: string;
  protected: string[];
  link?: string[];
  canary?: boolean;
  budget?: number;
}

const CODE =
  `py js jsx cjs mjs ts tsx cts mts vue svelte go rs rb php java kt scala cs swift c h cc cpp hpp ex exs lua sh`
    .split(' ')
    .map((extension) => `:(top)*.${extension}`);

/** First-parent commits that change a source or test file, newest first. */
export async function codeCommits(source: string, from: string, count: number): Promise<Commit[]> {
  const format = '--format=%H%x00%P%x00%s';
  const args = ['--first-parent', '--min-parents=1', `-${count}`, format, '--end-of-options', from];
  const log = existsSync(source) ? await run(source, ['git', 'log', ...args, '--', ...CODE]) : null;
  if (log?.status !== 0 || !log.stdout) {
    throw new CountercheckError(
      'no_history',
      `${source} has no commit at or before ${from} that changes code. Give a git repository with its history, and check --from.`,
    );
  }
  return log.stdout
    .trimEnd()
    .split('\n')
    .map((line) => {
      const [id = '', parents = '', subject = ''] = line.split('\0');
      return { id, parent: parents.split(' ')[0] ?? '', subject };
    });
}

export const isSource = (file: string): boolean =>
  isCodePath(file) && !isTestPath(file) && !isToolingPath(file);

export function checkFileFor({ link = [], canary = true, budget, ...rules }: Rules): string {
  const check = [{ name: 'tests', run: rules.run }];
  const proof = budget ? { proof: { budget_secs: budget } } : {};
  return stringify({ protected: rules.protected, link, canary, check, ...proof });
}

/** Clones `source` to `repo`, where `HEAD~1` is the parent and `HEAD` the commit, each with the check file. */
export async function stageCommit(
  source: string,
  repo: string,
  commit: Commit,
  rules: Rules,
): Promise<void> {
  const { link = [] } = rules;
  await must(source, 'git', 'clone', '-q', '--no-checkout', '--no-hardlinks', '.', repo);
  await must(repo, 'git', 'checkout', '-q', '--detach', commit.parent);
  for (const tree of [commit.parent, commit.id]) {
    await must(repo, 'git', 'read-tree', '-u', '--reset', tree);
    const file = path.join(repo, CHECK_FILE);
    await rm(path.dirname(file), { recursive: true, force: true });
    await mkdir(path.dirname(file));
    await writeFile(file, checkFileFor(rules));
    await must(repo, 'git', 'add', '-A', '-f', '.countercheck');
    await must(repo, 'git', 'commit', '-q', '--allow-empty', '-m', tree);
  }
  await mkdir(path.join(repo, '.git/info'), { recursive: true });
  await writeFile(
    path.join(repo, '.git/info/exclude'),
    link.map((dir) => `/${path.normalize(dir)}\n`).join(''),
  );
  for (const folder of link) {
    const target = path.join(repo, folder);
    await mkdir(target, { recursive: true });
    await must(source, 'cp', '-a', `${folder}/.`, target);
  }
}

/** The numbers of the lines that `HEAD` adds, by file. */
export async function addedLines(repo: string): Promise<Map<string, number[]>> {
  const diff = await must(repo, 'git', 'diff', '-U0', '--no-renames', 'HEAD~1', 'HEAD');
  const files = diff.split(/^\+\+\+ b\//m).slice(1);
  return new Map(
    files.map((file) => [
      file.slice(0, file.indexOf('\n')),
      [...file.split(/^diff --git /m)[0].matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].flatMap(
        ([, start, count = '1']) =>
          Array.from({ length: Number(count) }, (_, at) => Number(start) + at),
      ),
    ]),
  );
}
