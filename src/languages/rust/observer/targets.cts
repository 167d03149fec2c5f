import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import * as path from 'node:path';
import { attempt } from '../../shared/observer/relay.cjs';

/** A test binary, from cargo's `compiler-artifact` message. */
export interface Binary {
  readonly executable: string;
  readonly manifest_path: string;
  readonly target: { readonly name: string; readonly src_path: string; readonly doctest?: boolean };
}

const sources = new Map<string, string>();

function read(file: string): string {
  const source = sources.get(file) ?? attempt(() => readFileSync(file, 'utf8')) ?? '';
  sources.set(file, source);
  return source;
}

/** Whether the manifest says `harness = false` of it. */
export function hasOwnHarness({ manifest_path: manifest, target }: Binary): boolean {
  return read(manifest)
    .split(/^(?=\[)/m)
    .filter((table) => /^[ \t]*harness\s*=\s*false/m.test(table))
    .some((table) =>
      table.startsWith('[lib]')
        ? path.basename(target.src_path) === 'lib.rs'
        : /^[ \t]*name\s*=\s*["'](.*?)["']/m.exec(table)?.[1] === target.name,
    );
}

export function listTests(binary: Binary): Set<string> | null {
  const { status, stdout } = spawnSync(binary.executable, ['--list', '--format=terse'], {
    cwd: path.dirname(binary.manifest_path),
    encoding: 'utf8',
    timeout: 10_000,
    maxBuffer: 1 << 28,
  });
  const names = status === 0 ? stdout.match(/^.+(?=: (test|bench|benchmark)$)/gm) : null;
  return names && new Set(names);
}

const modules = new Map<string, string | null>();

/** Follows `mod` declarations from the crate's root down a test's path. */
export function sourceOf(binary: Binary, test: string): string {
  let file = binary.target.src_path;
  let folder = path.dirname(file);
  for (const name of test.split('::').slice(0, -1)) {
    const module = name.replace(/^r#/, '');
    const key = `${file}\0${folder}\0${module}`;
    if (!modules.has(key)) modules.set(key, moduleFile(file, folder, module));
    const found = modules.get(key);
    const ownsFolder = found && path.basename(found) !== `${module}.rs`;
    folder = ownsFolder ? path.dirname(found) : path.join(folder, module);
    file = found ?? file;
  }
  return file;
}

function moduleFile(parent: string, folder: string, name: string): string | null {
  if (!/^[\p{L}\p{N}_]+$/u.test(name)) return null;
  const source = read(parent);
  const declared = new RegExp(`\\bmod\\s+(?:r#)?${name}\\s*([;{])`).exec(source);
  if (declared?.[1] === '{') return null;
  const before = declared ? source.slice(Math.max(declared.index - 300, 0), declared.index) : '';
  const moved = /#\[path\s*=\s*"([^"]+)"\][^;{}]*$/.exec(before)?.[1];
  const candidates = moved
    ? [path.resolve(path.dirname(parent), moved)]
    : [path.join(folder, `${name}.rs`), path.join(folder, name, 'mod.rs')];
  return candidates.find((file) => existsSync(file)) ?? null;
}

/** Cargo prints paths from the workspace's root, which is some folder above its packages. */
export function resolvePrinted(file: string, folders: readonly string[]): string {
  for (const start of folders) {
    for (let folder = start; folder !== path.dirname(folder); folder = path.dirname(folder)) {
      if (existsSync(path.resolve(folder, file))) return path.resolve(folder, file);
    }
  }
  return path.resolve(file);
}
