// The runners that a command cannot pass without starting. Where it hides the observers, only its
// text says so. The harness lock follows all that a command may do; this follows what it must.
import { posix } from 'node:path';
import type { BaseFiles } from '../../languages/project-rules.js';
import { runnerStartedBy, runsNoTests, withoutLaunchers } from '../../languages/shared/starts.js';
import { recipesFor } from '../../lib/makefile.js';
import { isShellScript, possibleCommands, QUOTED, splitAt, wordsOf } from '../../lib/shell.js';
import { SCRIPT_RULES } from './harness/base-files.js';

const LONGEST_TEXT = 50_000;
const LONGEST_COMMAND = 1000;
const STRING = new RegExp(String.raw`(\b\w{0,2}sh +-\w*c +)?(${QUOTED})`, 'g');
const OPENS_BLOCK =
  /(^|[&|()]|\b(then|do|else)\b) *[@-]?(if|case|for|while|until)\s|(?<![^\s)])\{(?!\S)/g;
const CLOSES_BLOCK = /^(fi|done|esac|\})(?![\w-])/;
const ENDS_WELL = /\b(exit|return)(\s+0)?\s*$|(^|\b(then|else)|[&|{)]) *exec\s+[^\d<>]/;
const NEVER_FAILS = /^(cd|export|unset|source|\.)\s/;

const inFolder = (folder: string, name: string): string =>
  posix.join(folder, name).replace(/\/$/, '');

/** The simple commands of a script that lie behind no condition, and in no function or string. */
function sureCommands(script: string): string[] {
  const plain = splitAt(script.slice(0, LONGEST_TEXT))
    .join('')
    // A string that a shell is given to run is code. In any other, no operator or keyword counts.
    .replace(STRING, (_, shell: string | undefined, quoted: string) => {
      const text = quoted.slice(1, -1);
      return shell
        ? text
        : text.replace(/[\s;&|`{}'"#<]/g, '_').replace(/(?<!\$)\(([^()]*)\)/g, '$1');
    })
    .replace(/\( *(cd [^()]*)\)/g, '$1; cd -')
    .replace(/\bpushd\b/g, 'cd')
    .replace(/\bpopd\b/g, 'cd -')
    .replace(/(&&|\|)\s+/g, '$1 ')
    .replace(/\|\| *exit +[1-9$]\S*?(?=[\s;]|$)/g, '');
  const statements = splitAt(plain, ';', '\n').filter(
    (statement) => statement !== '' && statement.length < LONGEST_COMMAND * 4,
  );
  const sure: string[] = [];
  let depth = 0;
  for (const [at, statement] of statements.entries()) {
    const opened = statement.match(OPENS_BLOCK)?.length ?? 0;
    const [tried = '', otherwise] = splitAt(statement, '||');
    // A fallback may be there for a runner that is not installed.
    if (depth + opened === 0 && /^\s*(true|:)?$/.test(otherwise ?? '')) {
      // Where a failure may go unheeded, what follows `&&` may be left out unnoticed.
      const isHeeded = otherwise === undefined && at === statements.length - 1;
      const chain = splitAt(tried, '&&');
      const last = isHeeded ? -1 : chain.findIndex((link) => !NEVER_FAILS.test(link));
      sure.push(...(last < 0 ? chain : chain.slice(0, last + 1)).flatMap(possibleCommands));
    }
    depth = Math.max(0, depth + opened - Number(CLOSES_BLOCK.test(statement)));
    if (ENDS_WELL.test(statement)) break;
  }
  return sure.filter((command) => command.length < LONGEST_COMMAND);
}

/** Follows a command through the scripts of one package, a Makefile and wrapper scripts. */
export async function findSureRunners(
  { run, cwd }: { readonly run: string; readonly cwd: string },
  files: BaseFiles,
): Promise<string[]> {
  const [found, seen] = [new Set<string>(), new Set<string>()];

  async function follow(script: string, start: string): Promise<void> {
    if (seen.size > 200 || seen.has(`${start} ${script}`)) return;
    seen.add(`${start} ${script}`);
    let folder = start;
    for (const command of sureCommands(script)) {
      const [program = '', target = ''] = wordsOf(withoutLaunchers(command));
      if (program === 'cd') folder = target === '-' ? start : inFolder(folder, target);
      else if (!runsNoTests(command)) await enter(command, folder);
    }
  }

  async function enter(command: string, folder: string): Promise<void> {
    const [program = '', ...args] = wordsOf(withoutLaunchers(command));
    const runner = runnerStartedBy(command);
    for (const rules of SCRIPT_RULES) {
      const call = rules.surelyCalledBy?.(command, runner);
      const scripts = call?.name === program ? (await files.scripts(rules)).get(folder) : undefined;
      if (!call || !scripts?.has(program)) continue;
      for (const name of call.runs) await follow(scripts.get(name) ?? '', folder);
      return;
    }
    if (runner) {
      found.add(runner);
    } else if (
      posix.basename(program) === 'make' &&
      args.every((arg) => /^\w[\w./-]*$|^-s$/.test(arg))
    ) {
      const makefile = await files.read(posix.join(folder, 'Makefile'));
      const plain = makefile
        .slice(0, LONGEST_TEXT)
        .replace(/^ifn?(eq|def)\b[^]*?(^endif|(?![^]))/gm, '');
      const targets = args.filter((arg) => arg !== '-s');
      // Each line has a shell of its own.
      for (const line of recipesFor(plain, targets).split('\n')) await follow(line, folder);
    } else {
      const file = posix.join(folder, program);
      const text = (await files.read(file)).slice(0, LONGEST_TEXT);
      if (isShellScript(file, text)) await follow(text, folder);
    }
  }

  await follow(run, inFolder(cwd, '.'));
  return [...found];
}
