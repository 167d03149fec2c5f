import type { Command } from 'commander';
import { diagnose } from '../init/doctor/diagnose.js';
import { plural, printable } from '../lib/text.js';
import { painter } from '../render/terminal/layout.js';
import { repoOption } from './options.js';
import { EXIT_CODES, print, usesColor, withProgress } from './terminal.js';

const COLORS = { ok: 'green', warning: 'yellow', problem: 'red' } as const;
const LABEL_WIDTH = 9;

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('examine the sandbox and the check file, and with --run try the checks')
    .option('--run', 'also run the checks once on HEAD, in the sandbox, and say what they did')
    .addOption(repoOption())
    .addHelpText(
      'after',
      '\nExit codes:\n  0 no problem, though there may be warnings   1 a problem',
    )
    .action(doctor);
}

async function doctor({
  repo,
  run: withTrial = false,
}: {
  repo: string;
  run?: boolean;
}): Promise<void> {
  const paint = painter(usesColor(process.stdout));
  let problems = 0;
  await withProgress(
    async (request, host, clearLine) => {
      await diagnose(request, host, ({ level, message }) => {
        const text = printable(message).replaceAll('\n', `\n${' '.repeat(LABEL_WIDTH)}`);
        clearLine();
        print(`${paint(COLORS[level], level.padEnd(LABEL_WIDTH))}${text}\n`);
        if (level === 'problem') problems += 1;
      });
    },
    { repo, withTrial },
  );
  const next = withTrial
    ? 'Ready for `countercheck verify`.'
    : 'No check was run. `countercheck doctor --run` shows whether they work.';
  const ending =
    problems > 0 ? `${plural(problems, 'problem')} to fix before a change can be verified.` : next;
  print(`\n${ending}\n`);
  if (problems > 0) process.exitCode = EXIT_CODES.error;
}
