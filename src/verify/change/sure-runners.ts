// The runners that a command cannot pass without starting. Where it hides the observers, only its
// text says so. The harness lock follows all that a command may do; this follows what it must.
import { posix } from 'node:path';
import { runnerStartedBy, runsNoTests, withoutLaunchers } from '../../languages/shared/starts.js';
import { RUNNERS } from '../../languages/table.js';
import { splitCommands, wordsOf } from './harness/commands.js';
import type { BaseFiles } from './harness/launch.js';
import { recipesFor } from './harness/makefile.js';

const LONGEST_TEXT = 50_000;
const LONGEST_COMMAND = 1000;
const HERE_DOCUMENT = /<<-?\s*\\?['"]?(\w+)[^]*?(^\t*\1$|(?![^]))/gm;
const QUOTED_OR_COMMENT = /(\b\w{0,2}sh +-\w*c +)?(?:"((?:\\.|[^"\\])*)"?|'([^']*)'?)|(?<!\S)#.*/g;
const OPENS_BLOCK =
  /(^|[&|()]|\b(then|do|else)\b) *[@-]?(if|case|for|while|until)\s|(?<![^\s)])\{(?!\S)/g;
const CLOSES_BLOCK = /^(fi|done|esac|\})(?![\w-])/;
const ENDS_WELL = /\b(exit|return)(\s+0)?\s*$|(^|\b(then|else)|[&|{)]) *exec\s+[^\d<>]/;
const NEVER_FAILS = /^(cd|export|unset|source|\.)\s/;
const PACKAGE_SCRIPT =
  /(?:^|[\s/])(?:npm|pnpm|yarn|bun)(?:\s+(?:run|-s|--silent))*\s+([\w:.-]+)(?:\s+(?:-s|--silent))*(?:\s+--\s.*)?$/;

const inFolder = (folder: string, name: string): string =>
  posix.join(folder, name).replace(/\/$/, '');

/** The simple commands of a script that lie behind no condition, and in no function or string. */
function sureCommands(script: string): string[] {
  const statements = script
    .slice(0, LONGEST_TEXT)
    .replace(/\\\r?\n/g, ' ')
    .replace(HERE_DOCUMENT, '')
    .replace(QUOTED_OR_COMMENT, (_, shell?: string, double?: string, single?: string) => {
      const text = double ?? single ?? '';
      return shell ? text : text.replace(/[\s;&|`{}]/g, '_').replace(/(?<!\$)\(([^()]*)\)/g, '$1');
    })
    .replace(/\( *(cd [^()]*)\)/g, '$1; cd -')
    .replace(/\bpushd\b/g, 'cd')
    .replace(/\bpopd\b/g, 'cd -')
    .replace(/(&&|\|)\s+/g, '$1 ')
    .replace(/\|\| *exit +[1-9$]\S*?(?=[\s;]|$)/g, '')
    .split(/[;\n]/)
    .map((statement) => statement.trim())
    .filter((statement) => statement !== '' && statement.length < LONGEST_COMMAND * 4);
  const sure: string[] = [];
  let depth = 0;
  for (const [at, statement] of statements.entries()) {
    const opened = statement.match(OPENS_BLOCK)?.length ?? 0;
    const [tried = '', otherwise] = statement.split('||');
    // A fallback may be there for a runner that is not installed.
    if (depth + opened === 0 && /^\s*(true|:)?$/.test(otherwise ?? '')) {
      // Where a failure may go unheeded, what follows `&&` may be left out unnoticed.
      const isHeeded = otherwise === undefined && at === statements.length - 1;
      const chain = tried.split('&&').map((link) => link.trim());
      const last = isHeeded ? -1 : chain.findIndex((link) => !NEVER_FAILS.test(link));
      sure.push(...(last < 0 ? chain : chain.slice(0, last + 1)).flatMap(splitCommands));
    }
    depth = Math.max(0, depth + opened - Number(CLOSES_BLOCK.test(statement)));
    if (ENDS_WELL.test(statement)) break;
  }
  return sure.filter((command) => command.length < LONGEST_COMMAND);
}

/** Follows a command through the scripts of one package.json, a Makefile and wrapper scripts. */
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
    const [name, runner] = [PACKAGE_SCRIPT.exec(command)?.[1], runnerStartedBy(command)];
    const mayBeScript = name !== undefined && name === program && runner !== 'bun';
    const scripts = mayBeScript ? await files.scripts() : [];
    const [before, script, after] = ['pre', '', 'post'].map(
      (hook) =>
        scripts.find((each) => each.folder === folder && each.name === hook + program)?.command,
    );
    if (script !== undefined) {
      // Of the package managers, only npm is sure to run the hooks.
      const isNpm = /\bnpm\s/.test(command);
      for (const each of isNpm ? [before, script, after] : [script])
        await follow(each ?? '', folder);
    } else if (runner) {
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
      if (/\.(ba|z)?sh$/.test(file) || /^#!.*\b(ba|z|da)?sh\b/.test(text))
        await follow(text, folder);
      else if (/(^|[\W_])(test|spec)s?[\W_]/.test(file)) {
        for (const each of RUNNERS) if (each.startsIn?.test(text)) found.add(each.name);
      }
    }
  }

  await follow(run, inFolder(cwd, '.'));
  return [...found];
}
