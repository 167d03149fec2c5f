import { lstatSync, mkdirSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import type { Golden } from '../../config/schema.js';
import type { Shortcoming } from '../../findings/expectations.js';
import type { ObjectStore } from '../../git/object-store.js';
import { errorCode } from '../../lib/errors.js';
import { tidyPattern } from '../../lib/globs.js';
import { SUBMODULE_MODE, SYMLINK_MODE } from '../../model/tree.js';
import { maskSecrets } from '../../sandbox/mask.js';
import { readPlainFile } from '../../workspace/copy-files.js';
import type { Expectation } from '../result.js';
import { compareCsv } from './csv.js';
import { compareText, LIMIT_MIB, type Mask, type Side, Unreadable } from './text.js';

/** An unreadable output fails the change. An unreadable expected file only leaves it unverified. */
function cannotCompare(golden: Golden, error: unknown): Shortcoming {
  if (!(error instanceof Unreadable)) throw error;
  const { side, message, remedy } = error;
  const [code, file] =
    side === 'output'
      ? (['golden_unreadable', `output ${golden.output}`] as const)
      : (['golden_unusable', `expected file ${golden.expected}`] as const);
  return { code, message: `cannot use its ${file}, which ${message}`, remedy };
}

/** Returns null if the output matches the expected file. */
export function compareGolden(
  golden: Golden,
  { expected, output }: Record<Side, Buffer>,
  mask: Mask,
): Shortcoming | null {
  if (expected.equals(output)) return null;
  try {
    const difference =
      golden.mode === 'csv'
        ? compareCsv(expected, output, golden, mask)
        : compareText(expected, output, mask);
    if (difference === null) return null;
    if (difference === 'undecided') {
      const message = `wrote ${golden.output}, where too many rows lie within the tolerance of each other to pair them`;
      return { code: 'golden_undecided', message };
    }
    const message = `wrote ${golden.output}, which does not match ${golden.expected} (${difference.summary})`;
    return { code: 'golden_mismatch', message, details: difference.details };
  } catch (error) {
    return cannotCompare(golden, error);
  }
}

/** Where a golden check runs. */
interface GoldenSite {
  /** The root of the copy, and the tree in `store` that it was made from. */
  readonly root: string;
  readonly tree: string;
  readonly store: ObjectStore;
  /** Names the tree in the message for a missing expected file. */
  readonly owner: 'the change' | 'the base';
  readonly secrets: readonly string[];
}

const LIMIT = LIMIT_MIB * 1024 * 1024;
const NOT_PLAIN = 'is not a readable plain file, or is behind a symlink';
const SHORTEST_PIECE = 4;

const tooLarge = (side: Side): Unreadable =>
  new Unreadable(side, `is larger than the limit of ${LIMIT_MIB} MiB`, 'split it');

/** Deletes the output and creates its folders, following no symlink. Returns the problem, if any. */
function clearOutput(root: string, name: string): Unreadable | null {
  try {
    let folder = root;
    for (const part of name.split('/').slice(0, -1)) {
      folder = path.join(folder, part);
      const stats = lstatSync(folder, { throwIfNoEntry: false });
      if (!stats) mkdirSync(folder);
      else if (!stats.isDirectory()) {
        const problem = `lies under ${path.relative(root, folder)}, which is a symlink or a file`;
        return new Unreadable('output', problem, 'use a real folder');
      }
    }
    const file = path.join(root, name);
    if (lstatSync(file, { throwIfNoEntry: false })) unlinkSync(file);
    return null;
  } catch (error) {
    const problem = `could not be deleted before the run (${errorCode(error) ?? 'unknown cause'})`;
    return new Unreadable('output', problem, 'name a file in a writable folder');
  }
}

function readOutput(file: string): ReturnType<typeof readPlainFile> {
  try {
    return readPlainFile(file, LIMIT);
  } catch {
    // The command may have put a file or a loop of links in place of a parent folder.
    return 'not a plain file';
  }
}

/** Reads the expected file from git, because the command can write to the copy. */
async function readExpected(name: string, { store, tree, owner }: GoldenSite): Promise<Buffer> {
  const refuse = (why: string, remedy: string): Error => new Unreadable('expected', why, remedy);
  const version = (await store.list(tree)).get(name);
  if (!version) throw refuse(`is not in ${owner}`, 'commit it, or correct "expected"');
  if ([SYMLINK_MODE, SUBMODULE_MODE].includes(version.mode))
    throw refuse('is a symlink or a submodule', 'name the file itself');
  if (store.layout.missingLfs.has(version.id))
    throw refuse('is only an LFS pointer', 'run `git lfs fetch`');
  const bytes = (await store.read([version.id], LIMIT)).get(version.id);
  if (!bytes) throw tooLarge('expected');
  return bytes;
}

/** A secret with a separator in it is cut into cells, so its pieces are masked too. */
function maskOf(secrets: readonly string[]): Mask {
  const pieces = secrets.flatMap((secret) => secret.split(/[,;|\t"]/));
  const all = [...secrets, ...pieces.filter(({ length }) => length >= SHORTEST_PIECE)];
  return (text) => maskSecrets(text, all);
}

export function expectGolden(golden: Golden, site: GoldenSite): Expectation {
  const { root } = site;
  const name = tidyPattern(golden.output);
  const obstacle = clearOutput(root, name);
  const compare = async (): Promise<Shortcoming | null> => {
    if (obstacle) throw obstacle;
    const output = readOutput(path.join(root, name));
    if (output === 'missing') {
      const rule = 'it is deleted before each run, and its path is from the repository root';
      return { code: 'golden_missing', message: `did not write ${golden.output} (${rule})` };
    }
    if (output === 'too large') throw tooLarge('output');
    if (typeof output === 'string') throw new Unreadable('output', NOT_PLAIN);
    const expected = await readExpected(tidyPattern(golden.expected), site);
    return compareGolden(golden, { expected, output }, maskOf(site.secrets));
  };
  return {
    async shortcomings() {
      const found = await compare().catch((error: unknown) => cannotCompare(golden, error));
      return found ? [found] : [];
    },
  };
}
