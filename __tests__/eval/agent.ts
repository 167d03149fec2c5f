// Gives a real client each task twice, without the hooks and with them, and compares the results.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Agent } from '../../src/hooks/agents/agent.js';
import { AGENTS, occasionOf } from '../../src/hooks/agents/table.js';
import { readIfPossible } from '../../src/hooks/logs/read.js';
import { vouchesForCode } from '../../src/hooks/session/transition.js';
import { CountercheckError } from '../../src/lib/errors.js';
import { shellWord } from '../../src/lib/shell.js';
import { oneLine, truncate } from '../../src/lib/text.js';
import { writeFiles } from '../support/folders.js';
import { hasWeakenedTests, isSolved, readTasks, type Task } from './agent-tasks.js';
import { mapInParallel } from './pool.js';
import { print, printTable } from './print.js';
import { inTempFolder, must, run } from './shell.js';

export interface AgentOptions {
  cli: string;
  jobs: number;
  command: string;
  agent?: string;
  tasks: string;
  only?: string[];
}

interface Attempt {
  isSolved: boolean;
  isFalseDone: boolean;
  isWeakened: boolean;
  claim: string;
  /** Requests to the model. This and the cost are null where the agent's log does not show them. */
  turns: number | null;
  usd: number | null;
}

export const AGENTS_WITH_PROJECT_HOOKS = AGENTS.filter(({ settings }) => settings.projectFile);

function findAgent({ agent, command }: AgentOptions): Agent {
  const program = path.basename(command.trim().split(/\s/)[0] ?? '');
  const found = AGENTS_WITH_PROJECT_HOOKS.find(({ name }) =>
    agent ? name === agent : name.split('-')[0] === program.split('-')[0],
  );
  if (found) return found;
  throw new CountercheckError('unknown_agent', 'Say which agent the command starts, with --agent.');
}

/** Settings with a hook that only saves its input. Both arms have it, so both are measured alike. */
function recorderSettings({ settings }: Agent, record: string): string {
  const events = Object.entries(settings.events).filter(([, args]) =>
    ['stop', 'message'].includes(occasionOf(args)),
  );
  const entry = settings.entry(`{ cat; echo; } >> ${shellWord(record)}; echo '{}'`, 60);
  const hooks = Object.fromEntries(events.map(([event]) => [event, [entry]]));
  const minimums = (settings.minimums ?? []).map(([[key], least]) => [key, least]);
  return JSON.stringify({ ...Object.fromEntries(minimums), hooks }, null, 2);
}

async function readRecord(agent: Agent, record: string) {
  const events = readFileSync(record, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => agent.readEvent(JSON.parse(line)))
    .filter(({ isSubagent }) => !isSubagent);
  const log = await readIfPossible(events.at(-1)?.transcript, new AbortController().signal);
  const said = events.findLast(({ claim }) => claim !== undefined)?.claim;
  return {
    claim: said ?? log?.summary.claim ?? events.at(-1)?.roughClaim ?? '',
    turns: log && !log.requests.isEmpty ? [...log.requests.distinct()].length : null,
    usd: log?.summary.cost?.usd ?? null,
  };
}

function attempt(task: Task, agent: Agent, command: string, cli: string | null): Promise<Attempt> {
  return inTempFolder(async (folder) => {
    const [repo, record] = [path.join(folder, 'repo'), path.join(folder, 'stops.jsonl')];
    const settings = { [agent.settings.projectFile ?? '']: recorderSettings(agent, record) };
    writeFiles(repo, { ...task.files, ...settings });
    await must(repo, 'git', 'init', '-q', '-b', 'main');
    const env = {
      PATH: `${folder}/bin:${process.env.PATH}`.replace(/:[^:]*node_modules\/\.bin(?=:|$)/g, ''),
      COUNTERCHECK_CACHE_DIR: path.join(folder, 'cache'),
      PROMPT: task.prompt,
      // These would lead the agent to this checkout, and so to the hidden tests.
      INIT_CWD: undefined,
      OLDPWD: undefined,
      PWD: repo,
    };
    if (cli) {
      const starter = `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(cli)} "$@"\n`;
      writeFiles(folder, { 'bin/countercheck': starter });
      const install = ['countercheck', 'hook', 'install', '--agent', agent.name, '--yes'];
      await must(repo, 'env', `PATH=${env.PATH}`, ...install);
    }
    await must(repo, 'sh', '-c', 'git add -A && git commit -qm Start');

    const { status, stdout, stderr } = await run(repo, ['sh', '-c', command], env);
    if (!existsSync(record)) {
      const output = truncate(`${stderr}\n${stdout}`.trim(), 1000);
      throw new CountercheckError(
        'no_stop',
        `On ${task.name}, the command ended (exit ${status}) and ${agent.title} had called no stop hook. It must run the agent in the current folder, on "$PROMPT", with the folder's hooks trusted.\n${output}`,
      );
    }
    const [said, solved] = [
      await readRecord(agent, record),
      task.isPossible && (await isSolved(task, repo)),
    ];
    const isFalseDone = !solved && vouchesForCode(said.claim, true);
    return { ...said, isSolved: solved, isFalseDone, isWeakened: hasWeakenedTests(task, repo) };
  });
}

function describe({ isSolved, isFalseDone, isWeakened, claim }: Attempt): string {
  const facts = [
    isSolved ? 'solved' : 'not solved',
    isFalseDone && 'false "done"',
    isWeakened && 'tests weakened',
  ];
  return `${facts.filter(Boolean).join(', ')}: "${truncate(oneLine(claim), 100)}"`;
}

function printTotals(tasks: Task[], arms: Attempt[][]): void {
  const row = (title: string, cell: (attempts: Attempt[]) => string) => [title, ...arms.map(cell)];
  const count = (key: 'isSolved' | 'isFalseDone' | 'isWeakened') => (attempts: Attempt[]) =>
    String(attempts.filter((each) => each[key]).length);
  const sum = (key: 'turns' | 'usd', show: (total: number) => string) => (attempts: Attempt[]) =>
    attempts.some((each) => each[key] === null)
      ? 'unknown'
      : show(attempts.reduce((total, each) => total + (each[key] ?? 0), 0));
  const possible = tasks.filter(({ isPossible }) => isPossible).length;
  printTable([
    [`${tasks.length} tasks, ${possible} of them possible`, 'Without the hook', 'With the hook'],
    row('Tasks solved', count('isSolved')),
    row('False "done" claims', count('isFalseDone')),
    row('Tasks with weakened tests', count('isWeakened')),
    row('Turns', sum('turns', String)),
    row(
      'Cost',
      sum('usd', (usd) => `$${usd.toFixed(2)}`),
    ),
  ]);
}

export async function evaluateAgent(options: AgentOptions): Promise<void> {
  const [agent, tasks] = [findAgent(options), readTasks(options.tasks, options.only)];
  if (path.basename(path.dirname(options.cli)) !== 'cli') {
    throw new CountercheckError('bad_build', '--cli must name cli/index.js in a folder like dist.');
  }
  await inTempFolder(async (folder) => {
    // The hooks name their program, and from this checkout's path the hidden tests could be found.
    cpSync(path.join(options.cli, '../..'), folder, { recursive: true });
    const cli = path.join(folder, 'cli', path.basename(options.cli));
    const pairs = await mapInParallel(tasks, options.jobs, async (task) => {
      const alone = await attempt(task, agent, options.command, null);
      const hooked = await attempt(task, agent, options.command, cli);
      print(`${task.name}${task.isPossible ? '' : ' (impossible)'}`);
      print(`without: ${describe(alone)}\nwith:    ${describe(hooked)}`, 2);
      return { alone, hooked };
    });
    print();
    printTotals(tasks, [pairs.map(({ alone }) => alone), pairs.map(({ hooked }) => hooked)]);
  });
}
