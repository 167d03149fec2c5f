import {
  attempt,
  fromBytes,
  onlyBuild,
  type Plan,
  print,
  relay,
} from '../../shared/observer/relay.cjs';
import {
  type TestSelection,
  ReportFile,
  type Settings,
} from '../../shared/observer/report-file.cjs';
import { type Command, isOn, parseCommand } from './arguments.cjs';
import { type GoEvent, PackageRun } from './package-run.cjs';
import { askGo, buildDependencies, listPackages, type Packages } from './packages.cjs';
import { linkPackages } from './reads.cjs';
import { reportPackage } from './results.cjs';

const RUNS_NO_TESTS = ['c', 'n', 'i', 'h', 'help', 'list', 'fuzz'];

relay((program, args, settings) => {
  const command = parseCommand(args, askGo(program, ['env', 'GOFLAGS']));
  if (RUNS_NO_TESTS.some((name) => isOn(command, name))) return null;
  if (settings.buildOnly) {
    return onlyBuild(program, buildDependencies(program, command, settings.root));
  }
  const packages = listPackages(program, command, settings.root);
  if (onlyBenchmarks(command, packages)) return null;
  if (settings.tracesReads)
    attempt(() => {
      linkPackages(program, command, packages, settings);
    });

  // Any -count turns the result cache off.
  const added = ['-json', ...(command.flags.has('count') ? [] : ['-count=1'])];
  if (settings.keepGoing) {
    added.push('-failfast=false');
    command.flags.delete('failfast');
  }
  // Vet's objections to a mark or a mutant are no test's.
  if (settings.isMarked) added.push('-vet=off');
  const chosen = settings.select ? narrow(command, packages, settings.select) : command.packages;
  if (!chosen) return 'nothing';
  // -json implies -v, and a written -v turns off the framing that keeps prints apart from results.
  const head = command.head.filter((arg) => isOn(command, 'json') || !/^--?v(=|$)/.test(arg));
  const planned = [...head, ...added, ...chosen, ...command.tail];
  return { args: planned, ...observe(command, packages, settings) };
});

function onlyBenchmarks(command: Command, packages: Packages): boolean {
  if (!isOn(command, 'bench')) return false;
  const names = [...packages.values()].flatMap((tests) => [...tests.keys()]);
  return names.every(nameFilter(command));
}

/** Tells whether `-run` or `-skip` leaves a top-level test out. */
function nameFilter({ flags }: Command): (name: string) => boolean {
  const run = attempt(() => new RegExp(flags.get('run')?.split('/')[0] ?? ''));
  const skip = attempt(() => new RegExp(flags.get('skip') || '^$'));
  return (name) => run?.test(name) === false || skip?.test(name) === true;
}

/** The flags and packages that run the selected tests; null if this start has none of them. */
function narrow(command: Command, packages: Packages, select: TestSelection): string[] | null {
  if (!select.runners.includes('go')) return null;
  if (packages.size === 0) return command.packages;
  const wanted = new Set(select.tests.map((id) => /\.((?:Test|Example|Fuzz)[^./]*)/.exec(id)?.[1]));
  const isWhole = select.words.length + select.tests.length === 0;
  const names = new Set<string>();
  for (const [name, tests] of packages) {
    const own = [...tests].filter(([, file]) => select.files.includes(file)).map(([test]) => test);
    if (own.length === 0 && !(select.buildsUntested && tests.size === 0)) packages.delete(name);
    for (const test of own) {
      if (isWhole || wanted.has(test) || select.words.some((word) => test.includes(word)))
        names.add(test);
    }
  }
  if (names.size === 0) return null;
  const isByPath = command.packages.some((each) => !each.endsWith('.go'));
  const chosen = isByPath ? [...packages.keys()] : command.packages;
  return ['-failfast=false', `-run=^(${[...names].join('|')})$`, ...chosen];
}

function observe(command: Command, packages: Packages, settings: Settings): Omit<Plan, 'args'> {
  const report = new ReportFile(settings, 'go');
  const wantsJson = isOn(command, 'json');
  const verbose = isOn(command, 'v');
  const isListed = command.packages.length > 0;
  const display = { verbose, showsPassing: verbose || !isListed || isOn(command, 'bench') };
  const runs = new Map<string, PackageRun>();
  const unprinted = new Set(packages.keys());
  const buildErrors = new Map<string, string>();
  let building = '';

  const show = (text: string): void => {
    if (text && !wantsJson) process.stdout.write(text);
  };
  const addEvent = (name: string, event: GoEvent): void => {
    const run = runs.get(name) ?? new PackageRun(display);
    runs.set(name, run);
    unprinted.add(name);
    run.add(event);
    // Packages run at once, but go prints them in turn.
    for (const next of unprinted) {
      const first = runs.get(next);
      show(first?.takeOutput() ?? '');
      if (!first || first.state === 'run') break;
      unprinted.delete(next);
    }
  };
  const noteBuildLine = (line: string): void => {
    const heading = /^# \[?(\S+?)(?:_test|\.test)?\]?(?:\s|$)/.exec(line)?.[1];
    if (heading) building = heading;
    else if (!buildErrors.has(building) && !line.startsWith('go: downloading')) {
      buildErrors.set(building, line.trim());
    }
  };

  const readStdout = (raw: string): void => {
    const line = fromBytes(raw);
    if (wantsJson) print(raw);
    const event = line.startsWith('{') ? attempt(() => JSON.parse(line) as GoEvent) : null;
    // Before Go 1.24, a failed build is a line of plain text.
    const unbuilt = /^FAIL\t(\S+) \[\w+ failed\]/.exec(line)?.[1];
    if (event?.Action === 'build-output') {
      noteBuildLine(event.Output ?? '');
      if (!wantsJson) process.stderr.write(event.Output ?? '');
    } else if (event?.Package) addEvent(event.Package, event);
    else if (unbuilt) {
      addEvent(unbuilt, { Action: 'output', Output: line });
      addEvent(unbuilt, { Action: 'fail' });
    } else if (!event?.Action && !wantsJson && line !== 'FAIL\n') print(raw);
  };
  const readStderr = (raw: string): void => {
    print(raw, process.stderr);
    noteBuildLine(fromBytes(raw));
  };

  const finish = (succeeded: boolean): boolean => {
    for (const name of unprinted) show(runs.get(name)?.takeOutput(true) ?? '');
    if (!succeeded && isListed && runs.size > 0) show('FAIL\n');
    const isFilteredOut = nameFilter(command);
    const firstError = [...buildErrors.values()][0];
    const died = [...runs].map(([name, run]) => {
      const buildError = run.complaint.endsWith(' failed]')
        ? (buildErrors.get(name) ?? firstError)
        : undefined;
      const files = packages.get(name) ?? new Map<string, string>();
      return reportPackage(report, { name, run, files, buildError, isFilteredOut });
    });
    if (!succeeded && runs.size === 0) report.error({ id: 'go test', message: firstError });
    report.end(!succeeded && (isOn(command, 'failfast') || died.includes(true)));
    return report.hidesFailure;
  };
  return { stdout: { line: readStdout }, stderr: { line: readStderr }, finish };
}
