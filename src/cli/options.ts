// The options that several commands share.
import { Option } from 'commander';
import * as fs from 'node:fs';
import path from 'node:path';
import { CountercheckError, errorMessage } from '../lib/errors.js';
import { writeAtomically } from '../lib/files.js';

const LARGEST_KEY = 16_384;

export function repoOption(): Option {
  return new Option('--repo <dir>', 'a folder in the repository').default('.', 'this one');
}

export function checksOption(): Option {
  return new Option(
    '--checks <file>',
    "take the rules from this check file instead of the base's; one inside the working tree is not locked",
  );
}

/** Checks `--out` before the work is done, and returns the function that writes it. */
export function prepareOutput(file: string): (content: string) => void {
  const target = path.resolve(file);
  try {
    const existing = fs.existsSync(target) ? fs.statSync(target) : undefined;
    if (existing?.isDirectory()) throw new Error('it is a folder');
    const isSmallFile =
      existing?.isFile() && existing.size < LARGEST_KEY && !target.startsWith('/dev/');
    if (isSmallFile && /^\W*BEGIN [A-Z ]*PRIVATE KEY/.test(fs.readFileSync(target, 'latin1'))) {
      throw new Error('it holds a private key');
    }
    // Devices and pipes are written to, never replaced.
    if (existing && (!existing.isFile() || target.startsWith('/dev/'))) {
      return (content) => {
        fs.writeFileSync(target, content);
      };
    }
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.accessSync(path.dirname(target), fs.constants.W_OK);
  } catch (error) {
    throw new CountercheckError(
      'unwritable_output',
      `--out ${file} cannot be written (${errorMessage(error)}). Name a file in a folder that you can write to.`,
      error,
    );
  }
  return (content) => {
    writeAtomically(target, content);
  };
}
