import { execFileSync } from 'node:child_process';
import * as path from 'node:path';
import { attempt } from '../../shared/observer/relay.cjs';
import type { TestSelection } from '../../shared/observer/report-file.cjs';

/** A `cargo test` command line, changed so that the names of all tests are printed. */
export interface Command {
  readonly cargo: string[];
  readonly harness: string[];
  /** The user asked for no status lines from cargo. */
  readonly isQuiet: boolean;
  /** The user asked for a dot for each test. */
  readonly isTerse: boolean;
  /** The user asked for cargo's JSON messages. */
  readonly wantsJson: boolean;
}

/** Null if the command runs no tests, or reports them in a format of its own choice. */
export function parseCommand(args: readonly string[], isQuietByDefault: boolean): Command | null {
  const split = args.includes('--') ? args.indexOf('--') : args.length;
  const [cargo, harness] = [args.slice(0, split), args.slice(split + 1)];
  if (args.some((arg) => /^(--no-run|--list|--help|-h)$/.test(arg))) return null;

  const format = takeOption(harness, '--format');
  if (harness.includes('--bench') || !/^(pretty|terse|)$/.test(format)) return null;
  const isQuiet = takeQuiet(cargo) || isQuietByDefault;
  const isHarnessQuiet = takeQuiet(harness) || isQuiet;

  // The messages name each test binary's source. Diagnostics are still printed as text.
  const messages = takeOption(cargo, '--message-format');
  const wantsJson = messages.includes('json');
  const rendered = `json-render-diagnostics${messages === 'short' ? ',json-diagnostic-short' : ''}`;
  cargo.push(`--message-format=${wantsJson ? messages : rendered}`);
  const isTerse = format ? format === 'terse' : isHarnessQuiet;
  return { cargo, harness, isQuiet, isTerse, wantsJson };
}

function takeOption(args: string[], name: string): string {
  const index = args.findIndex((arg) => arg === name || arg.startsWith(`${name}=`));
  if (index < 0) return '';
  const [first = '', value] = args.splice(index, args[index] === name ? 2 : 1);
  return value ?? first.slice(name.length + 1);
}

function takeQuiet(args: string[]): boolean {
  const kept = args.filter((arg) => arg !== '-q' && arg !== '--quiet');
  return args.splice(0, args.length, ...kept).length > kept.length;
}

interface Target {
  readonly name: string;
  readonly kind: readonly string[];
  readonly src_path: string;
  readonly test: boolean;
  readonly 'required-features'?: readonly string[];
}

/** The part of `cargo metadata` that is read. */
interface Metadata {
  readonly workspace_default_members?: readonly string[];
  readonly packages: readonly { readonly id: string; readonly targets: readonly Target[] }[];
}

const TEST_ID = /^(.+?\.rs)::(.+)/;
const DOCTEST_ID = /^(.+?) - (?:(\S+) )?\(doctest\)/;
const CHOOSES_ITS_OWN =
  /^-p|^--(lib|doc|all-targets|package|exclude|(bin|test|example|bench)\w*)(=|$)/;

/** The targets of the packages that this command is sure to test. */
function listTargets(program: string, args: readonly string[]): Target[] {
  const manifest = args.filter(
    (arg, at) => arg.startsWith('--manifest-path') || args[at - 1] === '--manifest-path',
  );
  const printed = execFileSync(
    program,
    ['metadata', '--no-deps', '--offline', '--format-version=1', ...manifest],
    { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'], maxBuffer: 1 << 28 },
  );
  const { packages, workspace_default_members: chosen } = JSON.parse(printed) as Metadata;
  const takesAll = packages.length === 1 || args.some((arg) => /^--(workspace|all)$/.test(arg));
  return packages.flatMap(({ id, targets }) => (takesAll || chosen?.includes(id) ? targets : []));
}

/** The flag that builds the tests in `file`, if that is beyond doubt. */
function flagFor(file: string, targets: readonly Target[]): string | undefined {
  const own = targets.find(({ kind, src_path }) => kind.includes('test') && src_path === file);
  if (own) return own['required-features']?.length ? undefined : `--test=${own.name}`;
  const libraries = targets.filter(({ kind }) => kind.some((each) => each.endsWith('lib')));
  const folder = libraries
    .map(({ src_path }) => path.dirname(src_path) + path.sep)
    .find((each) => file.startsWith(each));
  const isAlone =
    targets.filter(({ src_path }) => folder && src_path.startsWith(folder)).length === 1;
  // The flag would also build a library that has switched its tests off.
  return isAlone && libraries.every(({ test }) => test) ? '--lib' : undefined;
}

/**
 * A filter by name still compiles every test program, so the programs are named too. Cargo stops at a
 * name that it does not know, which is why they are looked up first.
 */
export function narrow(
  program: string,
  { cargo, harness }: Command,
  select: TestSelection,
  root: string,
): void {
  const named = select.tests.map((id) => TEST_ID.exec(id)).filter((parts) => parts !== null);
  const doctests = select.tests.map((id) => DOCTEST_ID.exec(id)).filter((parts) => parts !== null);
  if (!harness.includes('--exact')) {
    harness.push(
      ...select.words,
      ...named.map(([, , name = '']) => name),
      ...doctests.map(([, file = '', item]) => item ?? path.basename(file)),
    );
  }
  if (cargo.some((arg) => CHOOSES_ITS_OWN.test(arg))) return;
  const targets = attempt(() => listTargets(program, cargo)) ?? [];
  const files = [...select.files, ...named.map(([, file = '']) => file)];
  const flags = new Set(files.map((file) => flagFor(path.join(root, file), targets)));
  if (flags.has(undefined)) return;
  // Cargo takes `--doc` with no other target, and a whole file of the library may hold doctests.
  const programTests = select.words.length + named.length;
  if (!flags.has('--lib') || (programTests > 0 && doctests.length === 0)) {
    cargo.push(...[...flags].filter((flag) => flag !== undefined));
  } else if (programTests === 0 && doctests.length > 0 && flags.size === 1) cargo.push('--doc');
}
