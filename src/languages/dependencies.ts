import { matchAny, type PathTest } from '../lib/globs.js';

const isNodeFile = matchAny([
  '**/{package.json,package-lock.json,npm-shrinkwrap.json,yarn.lock,bun.lock,bun.lockb}',
  '**/{pnpm-lock.yaml,pnpm-workspace.yaml,.pnpmfile.cjs,.npmrc,.yarnrc,.yarnrc.yml}',
  'patches/*.patch',
]);
const isPythonFile = matchAny([
  '**/{pyproject.toml,setup.py,setup.cfg,uv.lock,uv.toml,poetry.lock,pdm.lock,Pipfile,Pipfile.lock}',
  '**/{*requirements*.txt,constraints*.txt,requirements/*.txt,pylock*.toml}',
]);
const isPhpFile = matchAny(['**/{composer.json,composer.lock}']);
/** These tools compare their manifests with what they have on every run. */
const isReadOnEveryRun = matchAny([
  '**/{Cargo.toml,Cargo.lock,go.mod,go.sum,go.work,Gemfile,Gemfile.lock,*.gemspec}',
  '**/{pom.xml,build.gradle,build.gradle.kts,gradle.lockfile,libs.versions.toml}',
]);
const INSTALLS =
  /\b(npm (ci|i|install)|(pnpm|yarn|bun|composer|poetry|pdm|pip\d*|pipenv) install|uv sync|tox|nox)\b/;

/** Manifests, lock files and registry settings: what decides which packages get installed. */
export const isDependencyFile: PathTest = (path) =>
  [isNodeFile, isPythonFile, isPhpFile, isReadOnEveryRun].some((isOfKind) => isOfKind(path));

/** What the checks run with. */
export interface Consumers {
  readonly folders: readonly string[];
  /** Their commands, and the names of the runners that those lead to. */
  readonly commands: readonly string[];
}

/** Whether checks would use packages that were installed before this file's edit, and not notice. */
export function canBeStale(path: string, { folders, commands }: Consumers): boolean {
  const uses = (pattern: RegExp): boolean =>
    [...folders, ...commands].some((text) => pattern.test(text));
  if (commands.some((command) => INSTALLS.test(command))) return false;
  if (isNodeFile(path)) return folders.some((folder) => /node_modules|\.pnp\./.test(folder));
  if (isPhpFile(path)) return folders.some((folder) => folder.includes('vendor'));
  // Python also takes the packages of the machine.
  return isPythonFile(path) && uses(/venv|python|pytest|unittest|django|poetry|pdm|pipenv/);
}
