import type { Command } from 'commander';
import { plural, printable } from '../lib/text.js';
import { diagnose } from '../init/doctor.js';
import { describeHost } from '../lib/describe-host.js';
import { painter } from '../render/paint.js';
import { EXIT_CODES } from './exit-codes.js';
import { print, usesColor } from './terminal.js';

const COLORS = { ok: 'green', warning: 'yellow', problem: 'red' } as const;
const LABEL_WIDTH = 9;

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description("examine the sandbox and the check file, running none of the project's code")
    .option('--repo <dir>', 'a folder in the repository (default: this one)')
    .addHelpText(
      'after',
      '\nExit codes:\n  0 no problem, though there may be warnings   1 a problem',
    )
    .action(doctor);
}

async function doctor(options: { repo?: string }): Promise<void> {
  const paint = painter(usesColor(process.stdout));
  const diagnoses = await diagnose(options.repo ?? '.', describeHost(process.env));
  const lines = diagnoses.map(({ level, message }) => {
    const text = printable(message).replaceAll('\n', `\n${' '.repeat(LABEL_WIDTH)}`);
    return paint(COLORS[level], level.padEnd(LABEL_WIDTH)) + text;
  });
  const problems = diagnoses.filter(({ level }) => level === 'problem').length;
  const ending =
    problems > 0
      ? `${plural(problems, 'problem')} to fix before a change can be verified.`
      : 'Ready for `countercheck verify`.';
  print(`${lines.join('\n')}\n\n${ending}\n`);
  if (problems > 0) process.exitCode = EXIT_CODES.error;
}
