import { posix } from 'node:path';
import { groupBy } from '../../lib/collections.js';

const CODE = /\.(py|[cm]?[jt]sx?|php|java|kt|groovy|scala|cs|rb|go|rs)$/;
const MOST_PARTS = 20;

/**
 * Returns a function that finds the file of a JUnit case among a tree's paths. It is given the
 * folder that the runner worked in, and answers only where one file fits.
 */
export function fileFinder(
  paths: readonly string[],
): (folder: string, file: string | undefined, classname: string | undefined) => string | undefined {
  let byStem: Map<string, string[]> | undefined;
  const endingIn = (name: string, folder: string): string | undefined => {
    byStem ??= groupBy(
      paths.filter((path) => CODE.test(path)),
      (path) => posix.basename(path).replace(CODE, ''),
    );
    const found = (byStem.get(posix.basename(name).replace(CODE, '')) ?? []).filter((path) =>
      [path, path.replace(CODE, '')].some((each) => `/${each}`.endsWith(`/${name}`)),
    );
    const choices = [
      found.filter((path) => path === posix.join(folder, name)),
      found.filter((path) => path === name),
      found.filter((path) => path.startsWith(`${folder}/`)),
      found,
    ];
    return choices.find(({ length }) => length === 1)?.[0];
  };
  return (folder, file, classname = '') => {
    if (file) return endingIn(posix.normalize(file), folder);
    if (CODE.test(classname)) return endingIn(posix.normalize(classname), folder);
    // `a.b.C$D` is in a/b/C.java, and `a.b.C` may be a class in a/b.py.
    const parts = classname.replace(/\$.*/, '').split(/[.\\]/).slice(0, MOST_PARTS);
    const inModule =
      parts.length > 1 ? endingIn(`${parts.slice(0, -1).join('/')}.py`, folder) : undefined;
    const own = endingIn(parts.join('/'), folder);
    // A suite's title can be that of the code under test, so only a qualified name or a test's counts.
    return own && (parts.length > 1 || /test|spec|IT$/i.test(classname)) ? own : inModule;
  };
}
