import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parseCheckFile } from '../../src/config/parse.js';
import { CLI, userEnv } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { CHECK_FILE } from '../support/shop.js';

/** A checkout with its check file committed, and a change in its working tree. */
export interface Project {
  root: string;
  cache: string;
}

const env = (repo) => userEnv(repo, { NODE_EXTRA_CA_CERTS: undefined });

export function run(repo, ...argv: string[]) {
  const ran = spawnSync(argv[0], argv.slice(1), {
    cwd: repo.root,
    env: env(repo),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (ran.status !== 0) throw new Error(`${argv.join(' ')}: ${ran.stdout}${ran.stderr}`);
  return ran.stderr;
}

const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** The time and the peak memory of one `verify`, without the programs that it starts. */
export function measureVerify(repo, ...flags: string[]) {
  const start = performance.now();
  const output = run(repo, process.execPath, '--import', PRINT_PEAK, CLI, 'verify', ...flags);
  const megabytes = Math.round(Number(output.trim().split('\n').at(-1)) / 1024);
  return { seconds: (performance.now() - start) / 1000, megabytes };
}

const ROUNDS = 5;

export const verify = (repo, ...flags: string[]) =>
  run(repo, process.execPath, CLI, 'verify', '--sandbox', 'required', '--proof', 'none', ...flags);

type Works = Record<string, { prepare?: () => unknown; time: () => unknown }>;
type Times = Record<string, number[]>;

/** Takes turns, so that each kind of work meets the same machine. `prepare` is not timed. */
export function timeInTurns(works: Works, rounds = ROUNDS): Times {
  const times: Times = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, { prepare, time }] of Object.entries(works)) {
      prepare?.();
      const start = performance.now();
      time();
      (times[name] ??= []).push((performance.now() - start) / 1000);
    }
  }
  return times;
}

/** The project's checks as one shell command, with no result taken from an earlier run. */
export function plainCommand({ root }: Project) {
  const { check } = parseCheckFile(readFileSync(path.join(root, CHECK_FILE)), CHECK_FILE);
  const commands = check.map(({ cwd, run: command }) => `(cd '${cwd}' && ${command}\n)`);
  const all = commands.join(' && ').replace(/\bgo test/g, 'go test -count=1');
  return `export CI=true TURBO_FORCE=true NX_SKIP_NX_CACHE=true; ${all}`;
}

/** As on a new CI machine, which has none of the builds that Go, Cargo, Jest and Python keep between runs. */
export function plainSuite(repo: Project): Works[string] {
  const root = path.join(tempFolder(), 'copy');
  const withoutBuilds = () => [
    ...['GOCACHE', 'CARGO_TARGET_DIR', 'TMPDIR'].map((name) => `${name}=${tempFolder()}`),
    'PYTHONDONTWRITEBYTECODE=1',
  ];
  return {
    // Tools keep their caches in the checkout, so each run gets a copy.
    prepare: () => run(repo, 'sh', '-c', 'rm -rf "$1"; cp -a "$0" "$1"', repo.root, root),
    time: () => run({ ...repo, root }, 'env', ...withoutBuilds(), 'sh', '-c', plainCommand(repo)),
  };
}

/** Each work's time at a rank from 0, its best, to 1, its worst. */
export function atRank(times: Times, rank: number): Record<string, number> {
  const pick = (all: number[]) =>
    all.toSorted((a, b) => a - b)[Math.round(rank * (all.length - 1))];
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, pick(all)]));
}

export const bestOf = (works: Works, rounds = ROUNDS) => atRank(timeInTurns(works, rounds), 0);

export function report(
  work: string,
  seconds: number,
  beside: number,
  figure: number,
  reach: number,
  unit = '×',
) {
  const times = `${seconds.toFixed(2)} s beside ${beside.toFixed(3)} s`;
  console.log(
    `${work}: ${times}: ${figure.toFixed(2)}${unit} (${figure <= reach ? 'within' : 'MISSES'} ${reach}${unit})`,
  );
  if (figure > reach) process.exitCode = 1;
}
export const ratio = (work: string, seconds: number, beside: number, reach: number) =>
  report(work, seconds, beside, seconds / beside, reach);

/** The works that `withoutStartUp` needs. */
export const startUps = (repo): Works => ({
  node: { time: () => run(repo, process.execPath, '-e', '0') },
  bundle: { time: () => run(repo, process.execPath, CLI, '--version') },
});

/** Takes Node's loading of the bundle off `warm` and `cold`, as the targets for overhead have it. */
export function withoutStartUp(times: Record<string, number>): Record<string, number> {
  const startUp = times.bundle - times.node;
  console.log(`Start-up, which is taken off below: ${startUp.toFixed(2)} s`);
  return { ...times, warm: times.warm - startUp, cold: times.cold - startUp };
}

export const bestOverhead = (repo, works: Works) =>
  withoutStartUp(bestOf({ ...startUps(repo), ...works }));

export const cold = (repo) => ({
  prepare: () => repo.sh('rm -rf ../cache'),
  time: () => verify(repo),
});
