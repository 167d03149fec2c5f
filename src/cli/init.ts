import { type Command, InvalidArgumentError, Option } from 'commander';
import path from 'node:path';
import { CHECK_FILE_PATH } from '../config/schema.js';
import type { Starter } from '../init/detect.js';
import { shellWord } from '../lib/shell.js';
import { DEFAULT_RUNNER, PLACEHOLDER_ACTION, WORKFLOW_PATH } from '../init/workflow-text.js';
import { listSome, oneLine, printable } from '../lib/text.js';
import { writeStarter } from '../init/write.js';
import { describeHost } from '../lib/host.js';
import { repoOption } from './options.js';
import { print } from './terminal.js';

interface InitOptions {
  repo: string;
  github?: boolean;
  action?: string;
  runner?: string;
}

const OWNER_SETTINGS = [
  '',
  "Once that is merged, the repository's owner makes it a gate, under Settings > Rules:",
  '  Require a pull request and the "countercheck" status check, and let no agent bypass them.',
  "  Require a code owner's review, and name one for /.github/ and /.countercheck/ in CODEOWNERS.",
];

function parseRunner(text: string): string {
  if (/^(macos|ubuntu)-[\w.-]+$/.test(text)) return text;
  throw new InvalidArgumentError('Give a macOS or Ubuntu runner, such as ubuntu-latest.');
}

function parseAction(text: string): string {
  if (/^\w[\w.-]*(\/[\w.-]+)+@\w[\w./-]*$/.test(text)) return text;
  throw new InvalidArgumentError('Write it as OWNER/REPO@REF.');
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description(`find the project's tests, and write a first ${CHECK_FILE_PATH}`)
    .addOption(repoOption())
    .option('--github', `also write ${WORKFLOW_PATH} and its follow-ups`)
    .addOption(
      new Option('--action <owner/repo@ref>', 'the Action that the workflow uses; implies --github')
        .argParser(parseAction)
        .implies({ github: true }),
    )
    .addOption(
      new Option(
        '--runner <label>',
        `where the workflow runs (default: ${DEFAULT_RUNNER}, or for browser tests ubuntu-latest, which costs a tenth); implies --github`,
      )
        .argParser(parseRunner)
        .implies({ github: true }),
    )
    .action(init);
}

function describe(starter: Starter): string[] {
  const { found, checks, services, link, broken, notRun, protected: globs } = starter;
  const row = (label: string, text: string): string => `  ${label.padEnd(11)}${oneLine(text)}`;
  return [
    found.length > 0 ? `Found ${oneLine(found.join(', '))}.` : 'Found no test command.',
    ...checks.map(({ name, run, source }) =>
      row('check:', `${name}: ${run}  (${source ? `from ${source}` : 'a guess'})`),
    ),
    ...services.map(({ use }) => row('service:', use)),
    ...notRun.map((text) => row('not run:', text)),
    row('protected:', listSome(globs, 8) || 'nothing, as no test files were found'),
    ...(link.length > 0 ? [row('linked:', listSome(link, 8))] : []),
    ...broken.map(({ path, cause }) => row('not read:', `${path} (${cause})`)),
    '',
  ];
}

async function init(options: InitOptions): Promise<void> {
  const { repo, action = PLACEHOLDER_ACTION, runner } = options;
  const workflow = options.github ? { action, runner } : null;
  const host = describeHost(process.env);
  const { root, starter, written, kept, isIgnored } = await writeStarter(repo, workflow, host);
  const isNew = written.includes(CHECK_FILE_PATH);
  const fromHere = (name: string): string => path.relative('.', path.join(root, name));
  const elsewhere = (flag: string): string => (repo === '.' ? '' : ` ${flag} ${shellWord(repo)}`);
  const git = `git${elsewhere('-C')}`;
  const added = written.map((name) => shellWord(path.relative(repo, path.join(root, name))));
  const lines = [
    ...(isNew ? describe(starter) : []),
    ...written.map((name) => `Wrote ${fromHere(name)}.`),
    ...kept.map((name) => `Kept ${fromHere(name)}, which exists already.`),
    '',
    'Next:',
    ...(isNew && starter.checks.length === 0
      ? ['  Fill in your test command. Until then, every verdict is "unverified".']
      : []),
    ...(written.includes(WORKFLOW_PATH) && action === PLACEHOLDER_ACTION
      ? [`  In the workflows, replace ${PLACEHOLDER_ACTION} with the Action's real name.`]
      : []),
    `  ${git} add ${isIgnored ? '--force ' : ''}${added.join(' ')} && ${git} commit -m "Add Countercheck"`,
    `  countercheck doctor --run${elsewhere('--repo')}   # tries the checks once, and says what to fix`,
    ...(written.includes(WORKFLOW_PATH) ? OWNER_SETTINGS : []),
  ];
  print(`${printable(lines.join('\n'))}\n`);
}
