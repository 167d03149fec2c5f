import { fstatSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';
import {
  fromBytes,
  onlyBuild,
  type Plan,
  print,
  type Reader,
  relay,
} from '../../shared/observer/relay.cjs';
import type { Settings } from '../../shared/observer/report-file.cjs';
import { type Command, narrow, parseCommand } from './narrow.cjs';
import { writeReport } from './results.cjs';
import { TerseWriter } from './terse.cjs';
import { Transcript } from './transcript.cjs';

// eslint-disable-next-line no-control-regex
const DECORATION = /\x1b\[[\d;]*[mK]|\x1b\(B|\x1b\]8;[^\x1b]*\x1b\\|\x0f|\r?\n$/g;
const STATUS =
  /^(?=.{11}\w ) *(Doc-tests|[A-Z][a-z]+(ing|ed)|Fresh) |^warning: `.*\) generated \d+ warning/;
const STARTING = /^( {5}Running .*[)`]| {3}Doc-tests \S+| {4}Finished .* target\(s\) in .*)$/;
const LINE_LIMIT = 4096;

relay((program, args, settings) => {
  const isQuietByDefault = process.env.CARGO_TERM_QUIET === 'true';
  const command = parseCommand(args, isQuietByDefault);
  if (!command) return null;
  if (settings.buildOnly) return onlyBuild(program, buildDependencies(command, settings));
  if (settings.select && !settings.select.runners.includes('cargo')) return 'nothing';
  // A failure ends the run with its own binary, and the later ones are wanted too.
  const goesOn = settings.keepGoing || settings.select !== null;
  if (goesOn && !command.cargo.includes('--no-fail-fast')) command.cargo.push('--no-fail-fast');
  if (settings.select) narrow(program, command, settings.select, settings.root);
  // Planted tests only have to fail, and debug information can take a quarter of their build.
  const isCanaryAlone = settings.select?.words.length && settings.select.tests.length === 0;
  if (isCanaryAlone && !process.env.RUSTC_WORKSPACE_WRAPPER && !process.env.RUSTC_WRAPPER) {
    wrapCompiler('exec "$@" -Cdebuginfo=0', settings);
  }
  if (isQuietByDefault) process.env.CARGO_TERM_QUIET = 'false';
  return { args: [...command.cargo, '--', ...command.harness], ...observe(command, settings) };
});

/** Has Cargo compile the project's own crates through this script, which gets rustc's command. */
function wrapCompiler(script: string, { reports }: Settings): void {
  const wrapper = path.join(reports, 'rustc-wrapper');
  writeFileSync(wrapper, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  process.env.RUSTC_WORKSPACE_WRAPPER = wrapper;
}

/** Cargo has no way to build only dependencies, so a wrapper refuses the project's own crates. */
function buildDependencies({ cargo }: Command, settings: Settings): string[] {
  wrapCompiler('[ -z "$CARGO_CRATE_NAME" ] && exec "$@"', settings);
  const args = cargo.filter((arg) => !/^--(no-fail-fast|doc|tests)$/.test(arg));
  args[args.findIndex((arg) => arg === 'test' || arg === 't')] = 'build';
  const hasProfile = args.some((arg) => /^(-r$|--release|--profile)/.test(arg));
  return [...args, '--tests', '--keep-going', ...(hasProfile ? [] : ['--profile=test'])];
}

function observe(command: Command, settings: Settings): Omit<Plan, 'args'> {
  const [out, err] = [fstatSync(1), fstatSync(2)];
  const isMerged = out.dev === err.dev && out.ino === err.ino;
  const transcript = new Transcript(isMerged);
  const terse = command.isTerse ? new TerseWriter() : null;
  const isHidden = (line: string): boolean =>
    command.isQuiet && (transcript.isBuilt ? STARTING : STATUS).test(line);
  // The start of the current line, if it has been printed already.
  let shown = '';

  const stdout: Reader = {
    line(raw) {
      const plain = (shown + raw).replace(DECORATION, '');
      const text = fromBytes(plain);
      shown = '';
      if (transcript.readMessage(text)) {
        if (command.wantsJson) print(raw);
        return;
      }
      if (isMerged) transcript.readStatus(text.slice(0, LINE_LIMIT));
      if (transcript.isBuilt) transcript.readTests(text.slice(-LINE_LIMIT));
      if (!(isMerged && isHidden(text))) print(terse?.rewrite(raw, plain) ?? raw);
    },
    // With one thread, this is the name of the test that hangs.
    partial(raw) {
      if (!transcript.isBuilt || command.isQuiet || terse) return false;
      shown = (shown + raw).slice(-LINE_LIMIT);
      print(raw);
      return true;
    },
  };
  const stderr: Reader = {
    line(raw) {
      const text = fromBytes(raw.replace(DECORATION, '')).slice(0, LINE_LIMIT);
      transcript.readStatus(text);
      // The end of the build may have been read from stdout first.
      if (!(command.isQuiet && STATUS.test(text))) print(raw, process.stderr);
    },
  };
  const finish = (succeeded: boolean): boolean => {
    const failsFast = !command.cargo.includes('--no-fail-fast');
    return writeReport(transcript, settings, { succeeded, failsFast })?.hidesFailure ?? false;
  };
  return { stdout, stderr: isMerged ? null : stderr, finish };
}
