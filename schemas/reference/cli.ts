import type { Command, Option } from 'commander';
import { createProgram } from '../../src/cli/program.js';
import { code, page, sentence, table } from './markdown.js';

const OPENING = `Every command takes \`--help\`, and \`countercheck --version\` prints the version. Results go to stdout and
progress to stderr. Scripts should use the exit code or [\`--json\`](json.md), since the wording may change.`;

const EXIT_CODES = [
  ['0', 'Verified. From a command that gives no verdict, success.'],
  ['1', 'Countercheck could not do its job, or was used wrongly. From `doctor`, a problem.'],
  ['2', 'Failed.'],
  ['3', 'Unverified.'],
  ['4', 'From `show`: the receipt was edited, or was not signed with `--key`.'],
];

const VARIABLES = [
  [
    '`COUNTERCHECK_CACHE_DIR`',
    'The cache, which must lie outside the repository. Default: `~/.cache/countercheck`, or `~/Library/Caches/countercheck` on macOS.',
  ],
  ['`COUNTERCHECK_CACHE_MAX_MB`', 'The size that the cache is cut to. Default: 5,000.'],
  ['`COUNTERCHECK_JOBS`', 'The default of `--jobs`.'],
  ['`NO_COLOR`', 'Switches colour off.'],
];

function rowOf(option: Option): string[] {
  const { flags, description, argChoices, defaultValue, defaultValueDescription } = option;
  const byDefault = defaultValueDescription ?? (defaultValue && code(String(defaultValue)));
  const parts = [
    sentence(description),
    argChoices && `One of ${argChoices.map(code).join(', ')}.`,
    byDefault && `Default: ${byDefault}.`,
  ];
  return [code(flags), parts.filter(Boolean).join(' ')];
}

/** What `--help` prints below the options, such as exit codes and examples. */
function closingHelp(command: Command): string {
  let printed = '';
  command.configureOutput({ writeOut: (text) => (printed += text), getOutHelpWidth: () => 80 });
  command.outputHelp();
  return printed.slice(command.helpInformation().length).trim();
}

const pathOf = (command: Command): string =>
  command.parent?.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();

/** The rows that a command has in common with an earlier one are given there, and only named here. */
function flagsOf(command: Command, earlier: Command[]): string[] {
  const rows = command.options.map(rowOf);
  const isIn = (other: Command, row: string[]): boolean =>
    other.options.some((option) => String(rowOf(option)) === String(row));
  const model = earlier.find((other) => rows.filter((row) => isIn(other, row)).length > 2);
  const shared = rows.filter((row) => model && isIn(model, row));
  const own = [
    ...command.registeredArguments.map((each) => [code(each.name()), sentence(each.description)]),
    ...rows.filter((row) => !shared.includes(row)),
  ];
  const flags = shared.map(([flag]) => flag).join(', ');
  return [
    own.length > 0 ? table(['Option', 'Meaning'], own) : '',
    model ? `It takes these as ${code(pathOf(model))} does: ${flags}.` : '',
  ];
}

const withSubcommands = (command: Command): Command[] =>
  command.commands.flatMap((inner) => [inner, ...withSubcommands(inner)]);

const sections = withSubcommands(createProgram()).flatMap((command, at, commands) => {
  const closing = closingHelp(command);
  return [
    `${command.parent?.parent ? '###' : '##'} ${code(pathOf(command))}`,
    sentence(command.description()),
    ...flagsOf(command, commands.slice(0, at)),
    closing && `\`\`\`text\n${closing}\n\`\`\``,
  ];
});

export const CLI_PAGE = page('The command line', 'src/cli/', [
  OPENING,
  table(['Exit code', 'Meaning'], EXIT_CODES),
  table(['Variable', 'Meaning'], VARIABLES),
  ...sections,
]);
