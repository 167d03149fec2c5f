// Every command and flag. The reference is generated from their descriptions.
import { Command } from 'commander';
import { VERSION } from '../lib/version.js';
import { addClean } from './clean.js';
import { addDemo } from './demo.js';
import { addDoctor } from './doctor.js';
import { addHook } from './hook.js';
import { addInit } from './init.js';
import { addKeygen } from './keygen.js';
import { addReplay } from './replay.js';
import { addReport } from './report.js';
import { addShow } from './show.js';
import { addGather, addVerify } from './verify.js';

const GETTING_STARTED = `
Getting started:
  countercheck demo      watch it catch a skipped test
  countercheck replay    judge your last ten commits, with no set-up
  countercheck init      write .countercheck/checks.toml, then commit it
  countercheck doctor    with --run, try its checks and learn what to fix
  countercheck verify    check the working tree against that commit`;

export function createProgram(): Command {
  const program = new Command('countercheck')
    .description(
      'Finds out whether a coding agent\'s "all tests pass" is true: runs the base\'s checks on a clean, sandboxed copy of the change, with the tests put back.',
    )
    .version(VERSION)
    .addHelpText('after', GETTING_STARTED)
    .showHelpAfterError('Add --help to see the commands and their options.')
    .exitOverride();
  // `--help` lists the commands in this order.
  const daily = [addVerify, addReplay, addGather, addShow, addReport];
  const occasional = [addInit, addDoctor, addHook, addKeygen, addClean, addDemo];
  for (const addCommand of [...daily, ...occasional]) addCommand(program);
  return program;
}
