import { posix } from 'node:path';
import { minimatch } from 'minimatch';
import type { FolderFlags } from '../../languages/project-rules.js';
import {
  actsRemotely,
  MACHINE_VARIABLE,
  NOT_TESTS,
  REMOTE_DATABASE,
  startsNothing,
  TAKES_VALUE,
  TEST_COMMANDS,
} from '../../languages/commands.js';
import { NO_PROJECTS, type Project, subProject } from '../../languages/shared/starter.js';
import {
  sift,
  type StatedCommand,
  type StatedScript,
  textOf,
} from '../../languages/shared/stated.js';
import { LANGUAGES, RUNNERS } from '../../languages/table.js';
import { groupBy } from '../../lib/collections.js';
import { MAKEFILES, recipesFor } from '../../lib/makefile.js';
import { isShellScript, literalValue, possibleCommands, simpleCommands } from '../../lib/shell.js';
import { MAY_FAIL, workflowScripts } from './workflows.js';

const RULES = LANGUAGES.flatMap(({ project }) => project.stated ?? []);
const MANIFESTS = LANGUAGES.flatMap(({ project }) => project.soleManifest ?? []);
const FOLDER_FLAGS: readonly FolderFlags[] = [
  { programs: /^g?make$/, flags: /^-C$/ },
  ...RULES.flatMap(({ folderFlags }) => folderFlags ?? []),
];
/** Where CI makes up a key for each run, any value will do. This one is 32 bytes in hexadecimal. */
const MAKES_RANDOM =
  /[(`].*(openssl rand|\/dev\/u?random|uuidgen|pwgen|\.randomBytes|secrets\.token_)/;
const ANY_KEY = '0123456789abcdef'.repeat(4);
const MOST_NESTED = 3;
const MOST_SCRIPTS_NESTED = 5;

export const startsRunner = (text: string): boolean =>
  RUNNERS.some(({ command }) => command.test(text));

export function runsTests(command: StatedCommand): boolean {
  const text = textOf(command);
  if (command.inner.some(runsTests)) return true;
  return (
    !NOT_TESTS.test(text) && (startsRunner(text) || TEST_COMMANDS.some((each) => each.test(text)))
  );
}

function enter(folder: string, path: string): string {
  const from = /^"?\$\{?GITHUB_WORKSPACE\}?"?/;
  const inner = path.replace(from, '.');
  const value = literalValue(inner) ?? inner;
  return posix
    .join(from.test(path) || value.startsWith('/') ? '' : folder, value, '.')
    .replace(/^\.$|\/$/, '');
}

/** Turns a flag that names the project's folder into a move to that folder. */
function relocate(words: readonly string[], folder: string): [readonly string[], string] {
  const rule = FOLDER_FLAGS.find(({ programs }) => programs.test(words[0] ?? ''));
  const { words: rest, dropped } = sift(words, null, rule?.flags);
  const path = dropped[0]?.replace(/^[^ =]+[ =]/, '');
  if (path === undefined || rule?.unless?.test(path)) return [words, folder];
  return [
    rest,
    enter(folder, MANIFESTS.includes(posix.basename(path)) ? posix.dirname(path) : path),
  ];
}

export const withoutLauncher = (words: readonly string[]): readonly string[] =>
  RULES.reduce((rest, rules) => rules.withoutLauncher?.(rest) ?? rest, words);

/** The text of the Make targets or the shell script that a command starts. */
function wrappedText(project: Project, words: readonly string[]): string {
  const [program = '', ...rest] = words;
  if (/^g?make$/.test(program)) {
    const makefile = project.read(MAKEFILES.find((name) => project.exists(name)) ?? 'Makefile');
    const settings = rest.filter((word) => /^\w+=/.test(word)).map((word) => literalValue(word));
    const targets = rest.filter((word) => /^[a-z][\w./-]*$/i.test(word));
    return recipesFor([makefile, ...settings].join('\n'), targets)
      .replace(/^\s*[@+]+/gm, '')
      .replaceAll('$$', '$');
  }
  const path = /^(ba)?sh$/.test(program) ? rest.find((word) => !word.startsWith('-')) : program;
  const text =
    path && project.files.includes(posix.normalize(path))
      ? project.read(posix.normalize(path))
      : '';
  if (!path || !isShellScript(path, text)) return '';
  const args = words.slice(words.indexOf(path) + 1);
  return text
    .replace(/"?\$\{?[@*]\}?"?/g, () => args.join(' '))
    .replace(/\$\{(\d):-(\w*)\}/g, (_, at: string, usual: string) => args[Number(at) - 1] ?? usual);
}

export function commandsIn(root: Project, script: StatedScript, depth = 0): StatedCommand[] {
  const shared = { env: { ...script.env }, exports: [] as string[] };
  // A move to another folder lasts to the end of its subshell.
  const folders = new Map([[-1, enter('', script.folder)]]);
  return simpleCommands(script.text).flatMap(({ words: all, mayFail, subshells }) => {
    const folder = [-1, ...subshells].flatMap((shell) => folders.get(shell) ?? []).at(-1) ?? '';
    const moveTo = (path: string): unknown => folders.set(subshells.at(-1) ?? -1, path);
    const start = all.findIndex((word) => !/^(\w+=|export$)/.test(word));
    const own = start === -1 ? shared : structuredClone(shared);
    const isUnknown = (word: string): boolean =>
      word.includes('${{') ||
      (literalValue(word) === null &&
        [...word.matchAll(/\$\{?(\w+\b(?!:?-)|[@*])/g)].some(
          ([, name = '']) =>
            !/^(PWD|GITHUB_WORKSPACE)$/.test(name) &&
            (own.env[name] ?? '${{').includes('${{') &&
            !own.exports.some((each) => each.startsWith(`${name}=`)),
        ));
    for (const word of start === -1 ? all : all.slice(0, start)) {
      const [, name, value = ''] = /^(\w+)=([^]*)/.exec(word) ?? [];
      if (!name) continue;
      const literal = literalValue(value);
      if (literal !== null) own.env[name] = literal;
      else if (isUnknown(value.replace(new RegExp(`\\$\\{?${name}\\b`), ''))) own.env[name] = '${{';
      else if (actsRemotely(word)) own.env[name] = '${{';
      else own.exports.push(word);
    }
    if (start === -1) return [];
    if (/^(cd|pushd)$/.test(all[start] ?? '')) moveTo(enter(folder, all[start + 1] ?? ''));
    if (all[start] === 'popd') moveTo(enter('', script.folder));
    if (/^(cd|pushd|popd)$/.test(all[start] ?? '')) return [];

    // A variable may hold the program or its command, which a reader must see.
    const spelled = all.slice(start).map((word, at) => {
      const value = own.env[/^"?\$\{?(\w+)\}?"?$/.exec(word)?.[1] ?? ''] ?? '';
      return at < 2 && /^[\w./-]+$/.test(value) ? value : word;
    });
    const [typed, moved] = relocate(spelled, folder);
    // A build folder is not in the repository.
    const isInBuild =
      RULES.some(({ runInBuildFolder }) => runInBuildFolder?.test(typed[0] ?? '')) &&
      subProject(root, moved).files.length === 0;
    const cwd = isInBuild ? enter('', /^[\w/-]+$/.test(moved) ? posix.dirname(moved) : '') : moved;
    const isOut = (word: string, at: number): boolean =>
      isUnknown(word) || (TAKES_VALUE.test(word) && isUnknown(typed[at + 1] ?? ''));
    const toRoot = posix.relative(`/${cwd}`, '/') || '.';
    const inCopy = (word: string): string =>
      word.replaceAll('GITHUB_WORKSPACE', 'COUNTERCHECK_COPY');
    const words = typed.filter((word, at) => !isOut(word, at)).map(inCopy);
    const isKept = ([name, value]: [string, string]): boolean =>
      !MACHINE_VARIABLE.test(name) &&
      !value.includes('${{') &&
      !REMOTE_DATABASE.test(`${name}=${value}`);
    const variables = Object.entries(own.env).map(([name, value]): [string, string] => [
      name,
      value.replaceAll('$GITHUB_WORKSPACE', toRoot),
    ]);
    const obstacle = script.obstacle ?? (mayFail ? MAY_FAIL : undefined);
    const place = { ...script, folder: cwd, obstacle };
    const text =
      depth < MOST_NESTED ? wrappedText(subProject(root, cwd), withoutLauncher(words)) : '';
    return {
      ...place,
      words,
      isCut: typed.some(isOut),
      env: Object.fromEntries(variables.filter(isKept)),
      exports: own.exports.map(inCopy),
      dropped: [
        typed.filter(isOut).join(' '),
        ...variables.filter((each) => !isKept(each)).map(([name]) => `$${name}`),
      ].filter(Boolean),
      inner: commandsIn(root, { ...place, text, env: own.env }, depth + 1).flatMap((each) =>
        each.inner.length > 0 ? each.inner : each,
      ),
    };
  });
}

/** The programs that a command comes down to, past Make, shell scripts and the scripts of manifests. */
export function leavesOf(root: Project, command: StatedCommand, depth = 0): StatedCommand[] {
  if (depth > MOST_SCRIPTS_NESTED || startsNothing(textOf(command))) return [command];
  const scripts = RULES.map((rules) => rules.scriptsRunBy?.(root, command)).find(Boolean);
  const inner = scripts?.flatMap((script) => commandsIn(root, { ...command, ...script }));
  if (!inner && command.inner.length === 0) return [command];
  return (inner ?? command.inner).flatMap((each) => leavesOf(root, each, depth + 1));
}

/** The leaves that run tests. A script that is named after tests, and shows no runner, is its own leaf. */
export function testsBehind(root: Project, command: StatedCommand): StatedCommand[] {
  const leaves = leavesOf(root, command);
  const all = leaves.filter(runsTests);
  // Beside a runner, a script that is only named after tests is most often its helper.
  const runners = all.filter((each) => startsRunner(textOf(each)));
  const tests = runners.length > 0 ? runners : all;
  return tests.length === 0 && leaves.length > 0 && runsTests(command) ? [command] : tests;
}

/** A step hands a variable to the later steps of its job by writing it to `$GITHUB_ENV`. */
function withHandedVariables(scripts: readonly StatedScript[]): StatedScript[] {
  const handed = new Map<string, Record<string, string>>();
  return scripts.map((script) => {
    const earlier = handed.get(script.job);
    const lines = script.text.matchAll(/^echo (['"]?)(\w+)=(.*?)\1 *>> *"?\$\{?GITHUB_ENV/gm);
    const added = [...lines].map(([, , name = '', value = '']) => {
      const own = /^\$\{?(\w+)\}?$/.exec(value)?.[1];
      const source =
        (own && new RegExp(`^(?:export )?${own}=(.*)`, 'm').exec(script.text)?.[1]) ?? value;
      return [
        name,
        MAKES_RANDOM.test(source) ? ANY_KEY : /[$`]/.test(value) ? '${{' : value,
      ] as const;
    });
    handed.set(script.job, { ...earlier, ...Object.fromEntries(added) });
    return { ...script, env: { ...earlier, ...script.env } };
  });
}

/** A job whose folder is worked out as it runs is taken to run in each project of its language. */
function inEachFolder(root: Project, scripts: readonly StatedScript[]): StatedScript[] {
  const isOpen = ({ folder }: StatedScript): boolean => folder.includes('${{');
  return [...groupBy(scripts, ({ job }) => job).values()].flatMap((steps) => {
    const template = steps.find(isOpen)?.folder;
    if (template === undefined) return steps;
    const lines = steps.filter(isOpen).flatMap(({ text }) => possibleCommands(text));
    const manifests = LANGUAGES.filter(({ runners, project }) =>
      [project.words?.testCommands, ...runners.map(({ command }) => command)].some((pattern) =>
        lines.some((line) => pattern?.test(line)),
      ),
    ).flatMap(({ project }) => project.ecosystems.flatMap((each) => each.manifests));
    const glob = posix.normalize(template.replace(/\$\{\{.*\}\}/, '**/*'));
    const folders = root.files
      .filter((path) => manifests.includes(posix.basename(path)) && !NO_PROJECTS.test(path))
      .map((path) => posix.dirname(path))
      .filter((folder) => minimatch(folder, glob));
    if (folders.length === 0) return steps;
    return [...new Set(folders)].flatMap((folder) =>
      steps.map((step) => ({
        ...step,
        job: `${step.job} ${folder}`,
        folder: step.folder.replace(template, () => folder),
      })),
    );
  });
}

/** All that the project's workflows run. */
export function ciCommands(root: Project): StatedCommand[] {
  const scripts = inEachFolder(root, withHandedVariables(workflowScripts(root)));
  return scripts.flatMap((script) => commandsIn(root, script));
}

/** All that the project's own automation runs. `folders` are those that hold a project. */
export function statedCommands(root: Project, folders: readonly string[]): StatedCommand[] {
  const tasks = folders.flatMap((folder) =>
    RULES.flatMap((rules) => rules.taskScript?.(subProject(root, folder), folder) ?? []),
  );
  const commands = [...ciCommands(root), ...tasks.flatMap((script) => commandsIn(root, script))];
  if (commands.some(runsTests)) return commands;
  const made = folders.flatMap((folder) => {
    const source = MAKEFILES.map((name) => posix.join(folder, name)).find((path) =>
      root.files.includes(path),
    );
    return source
      ? commandsIn(root, { text: 'make test', env: {}, folder, source, job: source })
      : [];
  });
  return [...commands, ...made.filter(({ inner }) => inner.some(runsTests))];
}
