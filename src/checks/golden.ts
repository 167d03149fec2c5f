import { lstatSync, mkdirSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import type { Golden } from '../core/check-file/expectations.js';
import { errorCode } from '../core/errors.js';
import { tidyPattern } from '../core/globs.js';
import { cannotCompare, compareGolden } from '../core/golden/compare.js';
import { LIMIT_MIB } from '../core/golden/decode.js';
import type { Mask } from '../core/golden/difference.js';
import { SUBMODULE_MODE, SYMLINK_MODE } from '../core/tree.js';
import { failure, type Finding } from '../core/verdict.js';
import { maskSecrets } from '../sandbox/mask.js';
import { readPlainFile } from '../workspace/copy-files.js';
import type { CheckContext } from './command.js';
import type { Expectation } from './expectation.js';

const LIMIT = LIMIT_MIB * 1024 * 1024;
const TOO_LARGE = `is larger than the limit of ${LIMIT_MIB} MiB: split it`;
const NOT_PLAIN =
  'is not a readable plain file in real folders (a symlink, pipe or folder is refused): write a file there';
const SHORTEST_PIECE = 4;

/** Deletes the output and makes its folders, following no symlink. Says why if it cannot. */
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

/** From the stage's tree, since the command can write to the copy. A string says why there is none. */
async function readExpected(name: string, context: CheckContext): Promise<Buffer | string> {
  const { store } = context.launcher;
  const version = (await store.list(context.tree)).get(name);
  if (!version) {
    const where = context.stage === 'submitted' ? 'the change' : 'the base';
    return `is not in ${where}: commit it, or correct "expected"`;
  }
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

export function expectGolden(golden: Golden, context: CheckContext): Expectation {
  const { root } = context.copy;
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
    const expected = await readExpected(tidyPattern(golden.expected), context);
    if (typeof expected === 'string') return cannotCompare(golden, 'expected', expected);
    return compareGolden(golden, { expected, output }, maskOf(context.launcher.secrets));
  };
  return {
    async shortcomings() {
      const finding = await compare();
      return finding ? [finding] : [];
    },
  };
}
