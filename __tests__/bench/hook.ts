import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'smol-toml';
import { fileRulesOf, isTestPath, isToolingPath } from '../../src/files/paths.js';
import { digestOf } from '../../src/lib/digest.js';
import { shellWord } from '../../src/lib/shell.js';
import { CLI, userEnv } from '../support/cli.js';
import { TestRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

// The stop hook on a real project, beside its plain suite: a prose edit, its latest source commits, and
// planted breaks. The project is a clone with a check file and its dependencies, and is left as it is.
//
//   npm run bench -- hook FOLDER [--commits 20] [--breaks 100] [--seed 1]

const SWAPS = [
  [' === ', ' !== '],
  [' !== ', ' === '],
  [' == ', ' != '],
  [' != ', ' == '],
  [' && ', ' || '],
  ['if (!', 'if ('],
  ['if not ', 'if '],
  [' is None', ' is not None'],
];

const isSource = (file: string) =>
  !!fileRulesOf(file) && !isTestPath(file, 'possible') && !isToolingPath(file);
const linesOf = (text: string) => text.split('\n').filter(Boolean);

// Bubblewrap does not wait for its sandbox, whose CPU time only a subreaper is then told of.
const COUNT_CPU = `
import ctypes, os, subprocess, sys
if sys.platform == "linux": ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)
status = subprocess.call(sys.argv[1], shell=True)
try:
    while os.waitpid(-1, os.WNOHANG)[0]: pass
except ChildProcessError: pass
os.write(3, str(sum(os.times()[2:4])).encode())
sys.exit(status)`;

function timed(repo: TestRepository, command: string, input = '') {
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync('python3', ['-c', COUNT_CPU, command], {
    cwd: repo.root,
    env: userEnv(repo, { NODE_EXTRA_CA_CERTS: undefined }),
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  return {
    status,
    stdout,
    stderr,
    cpu: Number(output[3]),
    wall: (performance.now() - start) / 1000,
  };
}

type Cost = { wall: number; cpu: number };

function openProject(folder: string, count: number) {
  const repo = new TestRepository();
  const rules = readFileSync(path.join(folder, CHECK_FILE), 'utf8');
  const { link = [], check } = parse(rules) as any;
  repo.sh(`git clone -q --shared ${shellWord(folder)} .`);
  const commits: { id: string; files: string[] }[] = [];
  for (const id of linesOf(repo.sh('git rev-list --first-parent -500 HEAD'))) {
    if (commits.length === count) break;
    const files = linesOf(repo.sh(`git diff --name-only --no-renames ${id}^ ${id}`));
    if (files.some(isSource)) commits.unshift({ id, files });
  }
  // The commits between these are left out, so the manifests stay those of the installed packages.
  const restore = (from: string, files: string[]) =>
    repo.sh(`git restore -SW --source ${from} -- ${files.map(shellWord).join(' ')}`);
  for (const { id, files } of commits.toReversed()) restore(`${id}^`, files);
  for (const name of link)
    repo.sh(`cp -a ${shellWord(path.join(folder, name))} ${shellWord(name)}`);
  repo.write({ [CHECK_FILE]: rules }).sh(`git add -f ${CHECK_FILE}`);
  repo.commit();

  const suite = check
    .map(({ run, cwd = '.', env = {} }) => {
      const exports = Object.entries(env).map(
        ([name, it]) => `export ${name}=${shellWord(`${it}`)};`,
      );
      return `(cd ${shellWord(cwd)}; ${exports.join(' ')} ${run})`;
    })
    .join(' && ');
  const runPlain = () => {
    repo.sh('git add -A');
    const ran = timed(repo, suite);
    repo.sh('git checkout -q .; git clean -fdq');
    return ran;
  };
  return { repo, commits, restore, runPlain };
}

let sessions = 0;

/** One turn of a new session. */
function stopAfter(repo: TestRepository, edit: () => unknown) {
  const common = { session_id: `s${++sessions}`, cwd: repo.root };
  const call = (hook: string, payload: object) =>
    timed(
      repo,
      `${shellWord(process.execPath)} ${shellWord(CLI)} hook ${hook}`,
      JSON.stringify({ ...common, ...payload }),
    );
  call('session-start', { hook_event_name: 'SessionStart', source: 'startup' });
  edit();
  const ran = call('claude-stop', {
    hook_event_name: 'Stop',
    last_assistant_message: 'All tests pass.',
  });
  const { decision, systemMessage = '' } = JSON.parse(ran.stdout);
  return { ...ran, isSentBack: decision === 'block', said: systemMessage as string };
}

/** The same breaks for the same seed. */
function pickBreaks(repo: TestRepository, count: number, seed: string) {
  const all = linesOf(repo.sh('git ls-files'))
    .filter(isSource)
    .flatMap((file) =>
      repo
        .read(file)
        .split('\n')
        .flatMap((line, at) => {
          const swap = SWAPS.find(([from]) => line.includes(from));
          return swap && /^\s*(if|elif|return)\b/.test(line)
            ? { file, at, line: line.replace(swap[0], swap[1]) }
            : [];
        }),
    );
  const rankOf = ({ file, at }) => digestOf([seed, file, at]);
  return all.sort((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1)).slice(0, count);
}

function median(costs: Cost[]): Cost {
  const of = (key: keyof Cost) => {
    const sorted = costs.map((cost) => cost[key]).sort((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  };
  return { wall: of('wall'), cpu: of('cpu') };
}

function judge(isWithin: boolean, target: string) {
  if (!isWithin) process.exitCode = 1;
  return `${isWithin ? 'within' : 'MISSES'} ${target}`;
}

export function hook(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      commits: { type: 'string', default: '20' },
      breaks: { type: 'string', default: '100' },
      seed: { type: 'string', default: '1' },
    },
  });
  if (positionals.length !== 1) throw new Error('Name the folder of one project.');
  const { repo, commits, restore, runPlain } = openProject(
    path.resolve(positionals[0]),
    Number(values.commits),
  );
  const plain = runPlain();
  if (plain.status !== 0)
    throw new Error(`The plain suite fails:\n${(plain.stdout + plain.stderr).slice(-3000)}`);
  const show = (what: string, { wall, cpu }: Cost, more = '') =>
    console.log(
      `${what}: ${wall.toFixed(1)} s, ${(wall / plain.wall).toFixed(2)}×; CPU ${cpu.toFixed(1)} s, ${(cpu / plain.cpu).toFixed(2)}×; load ${loadavg()[0].toFixed(1)}. ${more}`,
    );
  show('Plain suite', plain);

  const readme =
    linesOf(repo.sh('git ls-files')).find((file) => /^readme/i.test(file)) ?? 'README.md';
  const turn = (what: string, edit: () => unknown) => {
    const stop = stopAfter(repo, edit);
    show(what, stop, stop.said);
    return stop;
  };
  const editProse = () => repo.write({ [readme]: `${repo.read(readme)}\n` });
  turn('First stop', editProse);
  repo.commit();
  const prose = turn('Prose edit', editProse);
  repo.commit();
  show('Prose', prose, judge(prose.wall <= 2, '2 s'));

  const stops = commits.map(({ id, files }) => {
    const stop = turn(id.slice(0, 8), () => restore(id, files));
    repo.commit();
    return stop;
  });
  if (stops.length > 0) {
    const usual = median(stops);
    show(
      `Median of ${stops.length} commits`,
      usual,
      judge(usual.wall <= 0.15 * plain.wall, '0.15×'),
    );
  }

  const [caught, missed]: Cost[][] = [[], []];
  for (const { file, at, line } of pickBreaks(repo, Number(values.breaks), values.seed)) {
    const text = repo.read(file).split('\n').with(at, line).join('\n');
    const stop = turn(`${file}:${at + 1}`, () => repo.write({ [file]: text }));
    if (stop.isSentBack) caught.push(stop);
    else if (!stop.said.includes(': VERIFIED') && runPlain().status !== 0) {
      missed.push(stop);
      console.log(`Missed ${file}:${at + 1}, which the whole suite catches.`);
    }
    repo.sh('git reset -q --hard');
  }
  const total = caught.length + missed.length;
  if (caught.length + missed.length === 0) return;
  const share = `Sent back for ${caught.length} of ${total} breaks that the suite catches`;
  show(
    `${share}, at the median`,
    median([...caught, ...missed]),
    judge(caught.length >= 0.95 * total, '95%'),
  );
}
