import { closest, distance } from 'fastest-levenshtein';
import { Minimatch } from 'minimatch';
import type { CheckFile } from '../../config/schema.js';
import { type Finding, finding } from '../../findings/finding.js';
import { matchAny, matchAnyFolded, parentFolders, tidyPattern } from '../../lib/globs.js';

function nearMiss(pattern: string, paths: readonly string[]): string | undefined {
  const tidy = tidyPattern(pattern);
  if (paths.some(matchAny([`**/${tidy}`]))) return `**/${tidy}`;
  const stem = tidy.replace(/\/?[^/]*[*?[{].*$/, '');
  const names = [...new Set(paths.flatMap((path) => [...parentFolders(path), path]))];
  if (stem === '' || names.length === 0) return undefined;
  const nearest = names.find(matchAnyFolded([stem])) ?? closest(stem, names);
  const isClose = distance(stem.toLowerCase(), nearest.toLowerCase()) <= 2 && nearest !== stem;
  return isClose ? nearest + tidy.slice(stem.length) : undefined;
}

/** A file that the pattern would cover if `*` crossed folders, as it does in some other tools. */
function missedBelow(
  pattern: string,
  paths: readonly string[],
  file: CheckFile,
): string | undefined {
  const tidy = tidyPattern(pattern);
  const [, folder, name] = /^([^*]+)\/([^/]*\*[^/]*)$/.exec(tidy) ?? [];
  if (!folder || !name || name === '**') return undefined;
  const deeper = new Minimatch(`${folder}/**/${name}`, { dot: true });
  const isDecided = matchAny([...file.protected, ...file.frozen, ...file.unprotected]);
  return paths.find((path) => deeper.match(path) && !isDecided(path));
}

/** Protected patterns that protect less than their author probably thinks. */
export function findPatternWarnings(file: CheckFile, basePaths: readonly string[]): Finding[] {
  return [...file.protected, ...file.frozen].flatMap((pattern) => {
    const missed = missedBelow(pattern, basePaths, file);
    if (missed) return [finding('pattern_stays_in_folder', { pattern, missed })];
    if (basePaths.some(matchAny([pattern]))) return [];
    return [finding('pattern_matches_nothing', { pattern, near: nearMiss(pattern, basePaths) })];
  });
}
