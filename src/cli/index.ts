#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { errorCode, explainError } from '../lib/errors.js';
import { createProgram } from './program.js';
import { EXIT_CODES, interruptExitCode, printError } from './terminal.js';

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode;
  const interrupted = interruptExitCode();
  printError(interrupted ? 'interrupted; no receipt was written.' : explainError(error));
  return (
    interrupted ?? (errorCode(error) === 'receipt_edited' ? EXIT_CODES.edited : EXIT_CODES.error)
  );
}

// V8 compiles a regular expression anew at its second use, so polishing the first form is wasted.
setFlagsFromString('--no-regexp-peephole-optimization');

// A reader that has seen enough, such as `head`, must not change the exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (errorCode(error) === 'EPIPE' || stream === process.stderr) return;
    process.exit(exitCodeFor(error));
  });
}
// All output has been written by then, and exiting at once skips the slow teardown of the heap.
process.on('beforeExit', () => process.exit());
process.on('uncaughtException', (error) => process.exit(exitCodeFor(error)));

async function main(): Promise<void> {
  await createProgram().parseAsync();
}

main().catch((error: unknown) => (process.exitCode = exitCodeFor(error)));
