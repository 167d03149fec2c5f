// Whether a project's tests need its build. A build that they do not need would slow every run of proof.
import { posix } from 'node:path';
import { parentFolders } from '../../lib/globs.js';
import { type Project, testGlobOf } from '../shared/starter.js';
import { readManifest, tableAt } from '../shared/tables.js';
import { javascriptFiles } from './files.js';

export const BUILD_STEP =
  /(npm|pnpm|yarn|bun|npx)( (?!install|add)\S+)*? (build|compile)(:\S+)?( |$)|(npx|pnpm( exec)?|yarn) tsc( -b| --build)\b/;
const RELATIVE_IMPORT = /\b(?:from|import|require) *\(? *['"](\.\.?(?:\/[^'"\n]*)?)['"]/g;
const OUTPUT_PATH =
  /\.\.\/(dist|build|out)\b|['"]\.\.['"], *['"](dist|build|out)['"]|['"`](?:\.\/)?(dist)[/'"`]/g;

export const testFiles = ({ files }: Project): string[] =>
  files.filter(
    (path) =>
      javascriptFiles.source.test(path) &&
      (testGlobOf(path, javascriptFiles.testGlobs) ?? /(^|\/)(tests?|__tests__)\//.test(path)),
  );

export function importsOf(project: Project, path: string): string[] {
  return [...project.read(path).matchAll(RELATIVE_IMPORT)].map(([, target = '']) =>
    posix.join(posix.dirname(path), target, '.'),
  );
}

function entryPoints(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(tableAt(value)).flatMap(entryPoints);
}

/** The paths that tests import, and the entry points of packages that they or other packages use. */
function importedPaths(project: Project): string[] {
  const direct = testFiles(project).flatMap((path) => importsOf(project, path));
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
 * never built, that shows only as an import from a folder that is missing, or as such a folder's name.
 */
export function usesBuildOutput(project: Project, isBuiltInCi: boolean): boolean {
  const inCopy = new Set(project.files.flatMap((path) => [path, ...parentFolders(path)]));
  const namesOutput = (path: string): boolean =>
    [...project.read(path).matchAll(OUTPUT_PATH)].some((found) =>
      [...inCopy].every((each) => posix.basename(each) !== found.slice(1).join('')),
    );
  const isMissing = (path: string): boolean =>
    [path, `${path}.js`].some((name) => !inCopy.has(name) && project.exists(name)) ||
    (isBuiltInCi && parentFolders(path).some((folder) => !inCopy.has(folder)));
  return (
    importedPaths(project)
      .filter((path) => !/^\.\.?(\/|$)|(^|\/)node_modules\//.test(path))
      .some(isMissing) ||
    (isBuiltInCi && testFiles(project).some(namesOutput))
  );
}
