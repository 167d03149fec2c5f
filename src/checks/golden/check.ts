import { lstatSync, mkdirSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import type { Golden } from '../../config/schema.js';
import { errorCode } from '../../lib/errors.js';
import { tidyPattern } from '../../lib/globs.js';
import type { ObjectStore } from '../../git/object-store.js';
import { cannotCompare, compareGolden } from './compare.js';
import { LIMIT_MIB } from './decode.js';
import type { Mask } from './difference.js';
import { SUBMODULE_MODE, SYMLINK_MODE } from '../../model/tree.js';
import { failure, type Finding } from '../../model/verdict.js';
import { maskSecrets } from '../../sandbox/mask.js';
import { readPlainFile } from '../../workspace/copy-files.js';
import type { Expectation } from '../expectation.js';

/** Where a golden check runs. */
export interface GoldenSite {
  /** The root of the copy, and the tree in `store` that it was made from. */
  readonly root: string;
  readonly tree: string;
  readonly store: ObjectStore;
  /** Names the tree in the message for a missing expected file. */
  readonly owner: 'the change' | 'the base';
  readonly secrets: readonly string[];
}

const LIMIT = LIMIT_MIB * 1024 * 1024;
const TOO_LARGE = `is larger than the limit of ${LIMIT_MIB} MiB: split it`;
const NOT_PLAIN = 'is not a readable plain file, or is behind a symlink';
const SHORTEST_PIECE = 4;

/**
 * Deletes the output and creates its folders, following no symlink. Returns the problem, if any.
 */
function clearOutput(root: string, name: string): string | null {
  try {
    let folder = root;
    for (const part of name.split('/').slice(0, -1)) {
      folder = path.join(folder, part);
      const stats = lstatSync(folder, { throwIfNoEntry: false });
      if (!stats) mkdirSync(folder);
      else if (!stats.isDirectory()) {
        return `lies under ${path.relative(root, folder)}, which is a symlink or a file: use a real folder`;
      }
    }
    const file = path.join(root, name);
    if (lstatSync(file, { throwIfNoEntry: false })) unlinkSync(file);
    return null;
  } catch (error) {
    return `could not be deleted before the run (${errorCode(error) ?? 'unknown cause'}): name a file in a writable folder`;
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

/**
 * Reads the expected file from git, because the command can write to the copy. A string result says
 * why the file cannot be used.
 */
async function readExpected(name: string, site: GoldenSite): Promise<Buffer | string> {
  const { store } = site;
  const version = (await store.list(site.tree)).get(name);
  if (!version) return `is not in ${site.owner}: commit it, or correct "expected"`;
  if ([SYMLINK_MODE, SUBMODULE_MODE].includes(version.mode)) {
    return 'is a symlink or a submodule: name the file itself';
  }
  if (store.layout.missingLfs.has(version.id)) return 'is only an LFS pointer: run `git lfs fetch`';
  return (await store.read([version.id], LIMIT)).get(version.id) ?? TOO_LARGE;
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
  const compare = async (): Promise<Finding | null> => {
    if (obstacle) return cannotCompare(golden, 'output', obstacle);
    const output = readOutput(path.join(root, name));
    if (output === 'missing') {
      const rule = 'it is deleted before each run, and its path is from the repository root';
      return failure('golden_missing', `did not write ${golden.output} (${rule})`);
    }
    if (typeof output === 'string') {
      return cannotCompare(golden, 'output', output === 'too large' ? TOO_LARGE : NOT_PLAIN);
    }
    const expected = await readExpected(tidyPattern(golden.expected), site);
    if (typeof expected === 'string') return cannotCompare(golden, 'expected', expected);
    return compareGolden(golden, { expected, output }, maskOf(site.secrets));
  };
  return {
    async shortcomings() {
      const finding = await compare();
      return finding ? [finding] : [];
    },
  };
}
