import { type Command, Option } from 'commander';
import { diagnose } from '../init/doctor/diagnose.js';
import type { Host } from '../lib/host.js';
import { plural, printable } from '../lib/text.js';
import { painter } from '../render/terminal/layout.js';
import { modesOn, type ProbeResult, probeSandbox } from '../sandbox/probe.js';
import { missingHardening } from '../sandbox/seatbelt.js';
import { repoOption } from './options.js';
import { EXIT_CODES, print, usesColor, withProgress } from './terminal.js';

const COLORS = { ok: 'green', warning: 'yellow', problem: 'red' } as const;
const LABEL_WIDTH = 9;

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('examine the sandbox and the check file, and with --run try the checks')
    .option('--run', 'also run the checks once on HEAD, in the sandbox, and say what they did')
    .addOption(
      new Option(
        '--sandbox',
        "instead, try all that a check may and may not do in this machine's sandbox; needs no repository",
      ).conflicts('run'),
    )
    .addOption(repoOption())
    .addHelpText(
      'after',
      '\nExit codes:\n  0 no problem, though there may be warnings   1 a problem',
    )
    .action((options: Options) =>
      options.sandbox ? withProgress(showSandbox, {}) : doctor(options),
    );
}

interface Options {
  readonly repo: string;
  readonly run?: boolean;
  readonly sandbox?: boolean;
}

const isRight = ({ isAllowed, refusal }: ProbeResult): boolean => isAllowed === (refusal === null);

function describeProbe(result: ProbeResult, width: number): string {
  const { what, isAllowed, refusal } = result;
  const [color, label] = isRight(result) ? (['green', 'ok'] as const) : (['red', 'WRONG'] as const);
  const mark = painter(usesColor(process.stdout))(color, label.padEnd(LABEL_WIDTH));
  const happened = refusal === null ? 'allowed' : `refused (${printable(refusal)})`;
  return `${mark}${what.padEnd(width)}  ${isAllowed ? 'allowed' : 'refused'}   ${happened}\n`;
}

async function showSandbox({ signal }: { signal?: AbortSignal }, host: Host): Promise<void> {
  const all: ProbeResult[] = [];
  let open: string[] = [];
  for (const mode of modesOn(host)) {
    const { facts, results } = await probeSandbox('required', host, mode, signal);
    const width = Math.max(...results.map(({ what }) => what.length));
    const title = `${facts.backend}, ${mode.title}`.padEnd(LABEL_WIDTH + width);
    print(
      `${title}  expected  happened\n${results.map((it) => describeProbe(it, width)).join('')}\n`,
    );
    all.push(...results);
    open = missingHardening(facts);
  }
  const wrong = all.filter((result) => !isRight(result)).length;
  print(
    wrong === 0
      ? `All ${all.length} rows are as expected.\n`
      : `Wrong: ${wrong} of ${all.length} rows.\n`,
  );
  if (open.length > 0) {
    print(`This macOS refused the hardened rules, which leaves open: ${open.join(', ')}.\n`);
  }
  if (wrong + open.length === 0) return;
  print('Do not rely on this sandbox, and please report this output with that of `uname -a`.\n');
  process.exitCode = EXIT_CODES.error;
}

async function doctor({ repo, run: withTrial = false }: Options): Promise<void> {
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
