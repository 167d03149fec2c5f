// A task's hash covers only what its project declares. This finds what else a package may use.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import * as path from 'node:path';
import { quietly } from './observation.cjs';

export interface Package {
  /** From the root of the copy, which is `.` itself. */
  readonly folder: string;
  readonly name?: string | undefined;
  /** The folders of the packages that the tool knows it to use. */
  readonly uses: readonly string[];
}

const git = (root: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });

export function listPackages(root: string): Package[] {
  const manifests = git(root, 'ls-files', '-z', '--', '*/package.json').split('\0').slice(0, -1);
  return manifests.map((file) => {
    const read = (): unknown => JSON.parse(readFileSync(path.join(root, file), 'utf8'));
    const { name } = (quietly(read) ?? {}) as Pick<Package, 'name'>;
    return { folder: path.dirname(file), name, uses: [] };
  });
}

/** A path may be written in parts, as in `join('..', '..', 'a')`. */
const PARTS = `['"], *['"]`;
const RELATIVE_PATH = String.raw`(\.\.(/|${PARTS}))+[[:alnum:]_@./-]*`;
const MARKDOWN_NAME = String.raw`['"][[:alnum:]_/-]+\.md['"]`;
const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** By the folder of each package: the other packages that it names, and the paths that lead out of it. */
export function findUses(root: string, packages: readonly Package[]): Record<string, string[]> {
  const uses = new Map(packages.map(({ folder }) => [folder, new Set<string>()]));
  const named = new Map<string, string[]>();
  for (const { folder, name, uses: known } of packages) {
    for (const other of known) uses.get(folder)?.add(other);
    // The name of a folder at the top, such as `app`, is a common word, so it counts only as a path.
    const words = [name, folder.includes('/') ? folder : undefined];
    for (const word of words) if (word) named.set(word, [...(named.get(word) ?? []), folder]);
  }
  const names = [...named.keys()].map(escaped).join('|') || '/';
  const pattern = `${RELATIVE_PATH}|${MARKDOWN_NAME}|['"\`:](${names})['"\`/@]`;
  const found = git(root, 'grep', '-I', '-o', '-z', '-E', '-e', pattern, '--', '.', ':!*.md');
  for (const line of new Set(found.split('\n').slice(0, -1))) {
    const [file = '', written = ''] = line.split('\0');
    const text = written.replace(new RegExp(PARTS, 'g'), '/');
    for (const [folder, used] of uses) {
      if (!file.startsWith(`${folder}/`)) continue;
      // A path may start from the file, or from the package, where its scripts run.
      const starts = /\w/.test(text) ? [path.dirname(file), folder] : [path.dirname(file)];
      const targets = text.startsWith('../')
        ? starts.map((from) => path.join(from, text, '.'))
        : (named.get(text.slice(1, -1)) ?? [text.slice(1, -1)]);
      const isElsewhere = (target: string): boolean =>
        !target.startsWith('..') && !`${target}/`.startsWith(`${folder}/`);
      for (const target of targets.filter(isElsewhere)) used.add(target);
    }
  }
  return Object.fromEntries([...uses].map(([folder, used]) => [folder, [...used]]));
}
