#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { errorCode, explainError } from '../lib/errors.js';
import { VERSION } from '../lib/version.js';
import { addClean } from './clean.js';
import { addDemo } from './demo.js';
import { addDoctor } from './doctor.js';
import { addHook } from './hook.js';
import { addInit } from './init.js';
import { addKeygen } from './keygen.js';
import { addReport } from './report.js';
import { addShow } from './show.js';
import { EXIT_CODES, interruptExitCode, printError } from './terminal.js';
import { addGather, addVerify } from './verify.js';

const GETTING_STARTED = `
Getting started:
  countercheck demo      watch it catch a skipped test
  countercheck init      write .countercheck/checks.toml, then commit it
  countercheck doctor    with --run, try its checks and learn what to fix
  countercheck verify    check the working tree against that commit`;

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
  const program = new Command('countercheck')
    .description(
      'Finds out whether a coding agent\'s "all tests pass" is true: runs the base\'s checks on a clean, sandboxed copy of the change, with the tests put back.',
    )
    .version(VERSION)
    .addHelpText('after', GETTING_STARTED)
    .showHelpAfterError('Add --help to see the commands and their options.')
    .exitOverride();
  // `--help` lists the commands in this order.
  const daily = [addVerify, addGather, addShow, addReport];
  const occasional = [addInit, addDoctor, addHook, addKeygen, addClean, addDemo];
  for (const addCommand of [...daily, ...occasional]) addCommand(program);
  await program.parseAsync();
}

main().catch((error: unknown) => (process.exitCode = exitCodeFor(error)));
