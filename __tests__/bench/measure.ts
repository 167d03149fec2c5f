import { spawnSync } from 'node:child_process';
import { CLI, userEnv } from '../support/cli.js';

const env = (repo) => userEnv(repo, { NODE_EXTRA_CA_CERTS: undefined });

export function run(repo, ...argv: string[]) {
  const ran = spawnSync(argv[0], argv.slice(1), {
    cwd: repo.root,
    env: env(repo),
    encoding: 'utf8',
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

/** Takes turns, so that each kind of work meets the same machine. `prepare` is not timed. */
export function bestOf(
  works: Record<string, { prepare?: () => unknown; time: () => unknown }>,
  rounds = ROUNDS,
) {
  const best: Record<string, number> = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, { prepare, time }] of Object.entries(works)) {
      prepare?.();
      const start = performance.now();
      time();
      best[name] = Math.min(best[name] ?? Infinity, (performance.now() - start) / 1000);
    }
  }
  return best;
}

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

/**
 * Like `bestOf`, with Node's loading of the bundle taken off `warm` and `cold`, as the targets for
 * overhead have it. `node` is the time of `node -e 0`.
 */
export function bestOverhead(repo, works: Parameters<typeof bestOf>[0], rounds = ROUNDS) {
  const best = bestOf(
    {
      node: { time: () => run(repo, process.execPath, '-e', '0') },
      bundle: { time: () => run(repo, process.execPath, CLI, '--version') },
      ...works,
    },
    rounds,
  );
  const startUp = best.bundle - best.node;
  console.log(`Start-up, which is taken off below: ${startUp.toFixed(2)} s`);
  return { ...best, warm: best.warm - startUp, cold: best.cold - startUp } as typeof best;
}

export const cold = (repo) => ({
  prepare: () => repo.sh('rm -rf ../cache'),
  time: () => verify(repo),
});
