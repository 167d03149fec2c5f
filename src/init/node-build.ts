import { posix } from 'node:path';
import { parentFolders } from '../lib/globs.js';
import { type Project, readManifest, tableAt } from './project.js';
import { isTestName } from './test-paths.js';

const RELATIVE_IMPORT = /\b(?:from|import|require) *\(? *['"](\.\.?(?:\/[^'"\n]*)?)['"]/g;

function entryPoints(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(tableAt(value)).flatMap(entryPoints);
}

/** The paths that tests import, and the entry points of packages that they or other packages use. */
function importedPaths(project: Project): string[] {
  const direct = project.files
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path))
    .filter((path) => isTestName(path) || /(^|\/)(tests?|__tests__)\//.test(path))
    .flatMap((path) =>
      [...project.read(path).matchAll(RELATIVE_IMPORT)].map(([, target = '']) =>
        posix.join(posix.dirname(path), target, '.'),
      ),
    );
  const packages = project.files
    .filter((path) => posix.basename(path) === 'package.json')
    .map((path) => ({ folder: posix.dirname(path), fields: tableAt(readManifest(project, path)) }));
  const wanted = new Set<unknown>(
    packages.flatMap(({ fields }) =>
      ['dependencies', 'devDependencies'].flatMap((key) => Object.keys(tableAt(fields, key))),
    ),
  );
  const entries = packages
    .filter(({ folder, fields }) => wanted.has(fields.name) || direct.includes(folder))
    .flatMap(({ folder, fields }) =>
      entryPoints([fields.main, fields.exports]).map((entry) => posix.join(folder, entry)),
    );
  return [...direct, ...entries];
}

/**
 * Whether the tests use output that git ignores, which a copy must build. In a checkout that was
 * never built, that shows only as an import from a folder that is missing.
 */
export function usesBuildOutput(project: Project, isBuiltInCi: boolean): boolean {
  const inCopy = new Set(project.files.flatMap((path) => [path, ...parentFolders(path)]));
  return importedPaths(project)
    .filter((path) => !/^\.\.?(\/|$)|(^|\/)node_modules\//.test(path))
    .some(
      (path) =>
        [path, `${path}.js`].some((name) => !inCopy.has(name) && project.exists(name)) ||
        (isBuiltInCi && parentFolders(path).some((folder) => !inCopy.has(folder))),
    );
}
