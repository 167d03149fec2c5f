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
