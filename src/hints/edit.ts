import { languageOf } from '../languages/parse.js';
import { diffHunks } from '../lib/line-diff.js';
import type { Receipt } from '../model/receipt.js';

export type Hint = Receipt['hints'][number];

export interface Edit {
  readonly path: string;
  /** Empty when the file is absent. */
  readonly before: string;
  readonly after: string;
}

export interface TestFile {
  readonly path: string;
  readonly source: string;
  /** One of its tests went from red to green with this change. */
  readonly hasFixedTest: boolean;
}

/** Something in a file that a rule has noticed, whether or not the change put it there. */
export interface Sighting {
  readonly line: number;
  /** What it is, in a form that stays the same when it is moved or reformatted. */
  readonly key: string;
}

export interface Suspect extends Sighting {
  readonly code: 'under_test_check' | 'reaches_into_tests' | 'runner_patched' | 'always_equal';
}

const NOT_OURS =
  /(?:^|\/)(?:node_modules|vendor|vendored|third_party|dist|target|generated|docs?|examples?|bench(?:es|marks?)?|\.[^/]+)\//;
const TEST_CODE =
  /(?:^|\/)(?:tests?|specs?|__\w+__|testdata|testing|test[-_]?(?:utils?|helpers?|support)|fixtures|e2e)(?:\/|\.\w+$)|(?:^|\/)(?:test_[^/]*|conftest\.py|setupTests\.\w+)$|[._-](?:test|spec)s?(?:-d)?\.\w+$/i;
const TEST_CLASS = /(?:Test|Spec)s?\.\w+$/;
const NOT_PRODUCT =
  /\.(?:min|d|pb|gen|generated|config|conf|setup)\.\w+$|_pb2\.py$|(?:^|\/)(?:\.[^/]+|setup\.py|noxfile\.py|gulpfile\.\w+)$/;
const GENERATED = /@generated|(?:auto-?|code )generated|do not edit/i;

export function isCode(path: string): boolean {
  return languageOf(path) !== null || /\.(?:java|kt|rb|php)$/.test(path);
}

export function isOurs(path: string): boolean {
  return !NOT_OURS.test(path);
}

export function isHandWritten({ path, before, after }: Edit): boolean {
  // A header that the change itself puts on an old file does not excuse it.
  const isGenerated = GENERATED.test((before || after).slice(0, 400));
  // Tools write declarations and configs too, so a new one may not be the author's.
  return isOurs(path) && !isGenerated && (before !== '' || !NOT_PRODUCT.test(path));
}

export function isTestCode(path: string): boolean {
  // A package's `__init__.py` is product code, although `__tests__` and `__mocks__` are not.
  const name = path.replace(/__(init|main)__\.py$/, '$1.py');
  return TEST_CODE.test(name) || TEST_CLASS.test(name);
}

/** The file is written by hand and is part of what users run. */
export function isProduct(edit: Edit): boolean {
  return isHandWritten(edit) && !isTestCode(edit.path) && !NOT_PRODUCT.test(edit.path);
}

export function addedLines({ before, after }: Edit): Set<number> {
  return new Set(
    diffHunks(before, after, 0).flatMap(({ newStart, lines }) =>
      lines.filter((line) => line.startsWith('+')).map((_, at) => newStart + at),
    ),
  );
}
