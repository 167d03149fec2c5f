import { oneLine } from '../lib/text.js';
import type { Starter } from './detect.js';
import type { StarterService } from './services.js';
import type { StarterCheck } from '../languages/shared/starter.js';

const SERVICE_KEYS = ['use', 'port', 'user', 'password', 'database'] as const;
const KEYS = [
  ...SERVICE_KEYS,
  'name',
  'run',
  'shell',
  'cwd',
  'env',
  'report',
  'tree',
  'standalone',
  'when',
] as const;
const REMARKS: Partial<Record<(typeof KEYS)[number], string>> = {
  port: 'fixed, as the project names it outside its variables',
  tree: 'only on the change as it is: old tests on new code would trip it',
  standalone: 'it needs no earlier check',
  when: 'skipped unless one of these changes',
};

const NO_CHECK = `# No test command was found. Until there is a check, every verdict is "unverified".
# Take the "#" off the next three lines, and fill in the command that runs your tests.
# [[check]]
# name = "tests"
# run = ""`;

function tomlValue(value: string | number | boolean | readonly string[] | object): string {
  if (typeof value === 'string' && /^[ -~]*\n[ -~\n]*$/.test(value) && !value.includes("'''")) {
    return `'''\n${value}\n'''`;
  }
  if (typeof value !== 'object') return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  if (!Array.isArray(value)) {
    const pairs = Object.entries(value).map(([key, item]) => `${key} = ${tomlValue(String(item))}`);
    return `{ ${pairs.join(', ')} }`;
  }
  const items = value.map(tomlValue);
  const line = `[${items.join(', ')}]`;
  return line.length <= 80 ? line : `[\n${items.map((item) => `  ${item},\n`).join('')}]`;
}

function table(header: string, entry: Partial<StarterCheck & Omit<StarterService, 'env'>>): string {
  const lines = KEYS.flatMap((key) => {
    const [value, remark] = [entry[key], REMARKS[key]];
    const isEmpty = typeof value === 'object' && Object.keys(value).length === 0;
    return value === undefined || isEmpty
      ? []
      : `${key} = ${tomlValue(value)}${remark ? ` # ${remark}` : ''}`;
  });
  return [...(entry.comment ? [`# ${entry.comment}`] : []), `[[${header}]]`, ...lines].join('\n');
}

function checkTable(check: StarterCheck): string {
  const guess = '# This command is a guess. `countercheck doctor --run` shows what it runs.\n';
  const dropped = oneLine([...new Set(check.dropped)].join(', '));
  const note = dropped && `# Left out, as not needed or not possible here: ${dropped}\n`;
  return `${check.source ? '' : guess}${note}${table('check', check)}`;
}

/** `schema` is the JSON Schema's path from the check file, for editors. */
export function checkFileText(starter: Starter, schema: string | null): string {
  const { link, setup, services, checks, notRun } = starter;
  const when =
    link.length > 0
      ? 'in CI, where they change, or where a linked folder is missing'
      : 'before the checks';
  const blocks = [
    `${schema ? `#:schema ${schema}\n` : ''}# Countercheck reads this file from the base, so an edit counts once it is committed there.`,
    starter.protected.length > 0
      ? `# Tests and their data. The checks also run with these as the base has them.\nprotected = ${tomlValue(starter.protected)}`
      : '# No test files were found. Name them, as in ["tests/**"], so that no change can weaken them.\nprotected = []',
    "# Where each test file has its own process, only the base's edited, deleted or red tests run again.\nnarrow = true",
    link.length > 0 && `# Dependency folders that checks get a copy of.\nlink = ${tomlValue(link)}`,
    setup.length > 0 &&
      `# Installs dependencies ${when}. Sandboxed, with the network open.\n${setup.map((step) => table('setup', step)).join('\n\n')}`,
    services.length > 0 &&
      `# Servers that start in the sandbox, new for every run, from this machine's programs.\n${services.map((each) => table('service', each)).join('\n\n')}`,
    checks.length > 0
      ? `# Every check must exit 0.\n${checks.map(checkTable).join('\n\n')}`
      : NO_CHECK,
    notRun.length > 0 &&
      ['# The project also runs these, and no check does:', ...notRun.map(oneLine)].join('\n#   '),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
