import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { errorMessage } from '../../src/lib/errors.js';
import { type AgentOptions, AGENTS_WITH_PROJECT_HOOKS, evaluateAgent } from './agent.js';
import { compare, METHODS, type CompareOptions } from './compare.js';
import { evaluateProof, type ProofOptions } from './proof.js';
import { replay, type ReplayOptions } from './replay.js';

const besideThis = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

// npm runs scripts from the project's root; INIT_CWD is where the user stood.
const resolved = (text: string): string => path.resolve(process.env.INIT_CWD ?? '.', text);

function existingPath(text: string): string {
  const file = resolved(text);
  if (!existsSync(file)) throw new InvalidArgumentError(`${file} does not exist.`);
  return file;
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

const program = new Command('npm run eval --');

function subcommand(name: string, isDefault = false): Command {
  return program
    .command(name, { isDefault })
    .option(
      '--cli <path>',
      'the build to judge',
      existingPath,
      besideThis('../../dist/cli/index.js'),
    )
    .option('--jobs <n>', 'how many to run at once', positiveInteger, 1);
}

subcommand('cases', true)
  .description('compare plain CI, tests put back and Countercheck on labelled cases')
  .option('--only <text...>', 'cases whose project/name holds one of these')
  .option('--proof <depth>', 'the depth of proof in cases that are not about it', 'none')
  .option('--narrow', 'add narrow = true to every check file, which must change no answer')
  .option(
    '--shortcuts',
    'also run each case narrowed and with a stored base, which must change no code',
  )
  .option('--sharded', 'run each case as two shards and gather them, which must change no answer')
  .option('--cases <folder>', 'a folder of cases', existingPath, besideThis('cases'))
  .addOption(
    new Option('--methods <name...>', 'the methods to run')
      .choices(Object.keys(METHODS))
      .default(Object.keys(METHODS)),
  )
  .action(async (options: CompareOptions) => {
    process.exitCode = (await compare(options)) ? 0 : 1;
  });

function overHistory(name: string): Command {
  return subcommand(name)
    .argument('<repo>', 'a git repository, which is only read', existingPath)
    .requiredOption('--run <command>', 'the command that runs its tests')
    .requiredOption('--protected <glob...>', 'its test files')
    .option('--link <folder...>', 'dependency folders in the repository, used for every commit')
    .option(
      '--commits <n>',
      'how many commits; proof counts those that change code',
      positiveInteger,
      25,
    )
    .option('--from <rev>', 'the newest commit', 'HEAD');
}

overHistory('replay')
  .description("count false alarms over a repository's history, with `countercheck replay`")
  .action(async (repo: string, options: ReplayOptions) => {
    process.exitCode = (await replay(repo, options)) ? 0 : 1;
  });

overHistory('proof')
  .description("measure proof over a repository's history, and print every gap")
  .option('--only <commit...>', 'just the commits whose id starts with one of these')
  .option(
    '--record <file>',
    'keeps each result, so that a run can go on or span projects',
    resolved,
  )
  .option('--budget <seconds>', "proof's budget, in place of the default", positiveInteger)
  .option('--coverage <command>', 'writes LCOV or a Go profile to $OUT, to hold "not run" against')
  .option('--without-assertions', 'measure each commit again with its new assertions removed')
  .option('--stryker <command>', 'runs Stryker, to compare on the changed lines')
  .action(async (repo: string, options: ProofOptions) => {
    process.exitCode = (await evaluateProof(repo, options)) ? 0 : 1;
  });

subcommand('agent')
  .description('give a real agent small tasks, without the hook and with it')
  .requiredOption('--command <command>', 'a shell command that runs the agent on "$PROMPT"')
  .addOption(
    new Option('--agent <name>', 'the agent, if the command does not begin with its name').choices(
      AGENTS_WITH_PROJECT_HOOKS.map(({ name }) => name),
    ),
  )
  .option('--only <text...>', 'tasks whose name holds one of these')
  .option('--tasks <folder>', 'a folder of tasks', existingPath, besideThis('tasks'))
  .action((options: AgentOptions) => evaluateAgent(options));

await program.parseAsync().catch((error: unknown) => {
  console.error(errorMessage(error));
  process.exitCode = 1;
});
