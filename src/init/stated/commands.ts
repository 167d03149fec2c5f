import { posix } from 'node:path';
import { RUNNERS } from '../../languages/table.js';
import { recipesFor } from '../../verify/change/harness/makefile.js';
import { type Project, subProject } from '../project.js';
import { literalValue, type Sifted, sift, simpleCommands } from './shell-words.js';
import { toxScript } from './tox.js';
import { type StatedScript, workflowScripts } from './workflows.js';

/** A simple command that the project itself runs: in CI, under tox or from its Makefile. */
export interface StatedCommand extends Omit<StatedScript, 'text'>, Sifted {
  /** Assignments that only a shell can work out, to be exported first. */
  readonly exports: readonly string[];
  /** What it comes down to, if it starts Make or a shell script of the project's. */
  readonly inner: readonly StatedCommand[];
}

export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
/** A script or a Make target with tests in its name, or a tool's own command for them. */
const TEST_COMMANDS = [
  /^(((ba)?sh|python[\d.]*|node|tsx|ruby|perl|php) +|(?=\S*\/))\S*(\b|_)(run)?tests?(\b|_)\S*( |$)/,
  /^g?make (\S+ )*(\S*\btests?\b\S*|check)( |$)/,
  /^(cargo \S+|cross|dotnet|swift|mix|deno|dart|flutter|zig build|bazel\w*|sbt|lein|stack|cabal|meson|just|task|hatch( run)?|(npm|pnpm|yarn|bun)( run)?) test\b/,
  /^(tox|nox|bats|prove)( |$)|^(uvx?|poetry|python[\d.]*) .*\b(tox|nox)( |$)|^docker.* (run|exec) .*test/,
];
const NOT_TESTS =
  /^(echo|printf|git|mkdir|cp|mv|rm|ls|cat|chmod|which|command|grep|for|case|\[+) |--version|\b(install|add|require|lint|format|fmt|clean|download|upload|set-?up|generate|prepare|seed)\b/;
/** The sandbox sets these, or they name places and tools of CI's own machine. */
const OF_THE_MACHINE =
  /^(PATH|HOME|TMPDIR|CC|CXX|GO(PATH|PROXY|ROOT|TOOLCHAIN|ARCH|OS)|RUSTC_WRAPPER|RUSTUP_\w+|CARGO_(BUILD_)?TARGET\w*|(BUNDLE|UV|PIP|TOX)_?\w+|\w+_HOME|\w*CACHE\w*|\w+_COLORS?)$|^\d|\W/;
const TAKES_VALUE =
  /^(-[ckmnopCDEFLPRWj]|-pl|-tags|-run|-coverprofile|--(features|target|package|profile|shard|project|filter|group|splits|ds|settings|config(uration)?|preset|test(suite)?|junit-?xml|cov-report|basetemp|python|test-dir|build-config))$/;
const MOST_NESTED = 3;

export const textOf = ({ words }: Pick<Sifted, 'words'>): string => words.join(' ');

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
  const flag = /^(g?make|go|npm|pnpm|yarn)$/.test(words[0] ?? '')
    ? /^(-C|--(prefix|dir|cwd))$/
    : /(^|\/)(mvnw?|cargo)$/.test(words[0] ?? '')
      ? /^(-f|--file|--manifest-path)$/
      : undefined;
  const { words: rest, dropped } = sift(words, null, flag);
  const path = dropped[0]?.replace(/^[^ =]+[ =]/, '').replace(/(^|\/)(pom\.xml|Cargo\.toml)$/, '');
  return path === undefined || path.endsWith('.xml')
    ? [words, folder]
    : [rest, enter(folder, path)];
}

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
  if (!path?.endsWith('.sh') && !/^#!.*\b(ba)?sh\b/.test(text)) return '';
  const args = words.slice(words.indexOf(path ?? '') + 1);
  return text
    .replace(/"?\$\{?[@*]\}?"?/g, () => args.join(' '))
    .replace(/\$\{(\d):-(\w*)\}/g, (_, at: string, usual: string) => args[Number(at) - 1] ?? usual);
}

function commandsIn(root: Project, script: StatedScript, depth = 0): StatedCommand[] {
  const shared = { env: { ...script.env }, exports: [] as string[] };
  let folder = enter('', script.folder);
  return simpleCommands(script.text).flatMap(({ words: all, mayFail }) => {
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
      else own.exports.push(word);
    }
    if (start === -1) return [];
    if (/^(cd|pushd)$/.test(all[start] ?? '')) folder = enter(folder, all[start + 1] ?? '');
    if (all[start] === 'popd') folder = enter('', script.folder);
    if (/^(cd|pushd|popd)$/.test(all[start] ?? '')) return [];

    // A variable may hold the program or its command, which a reader must see.
    const spelled = all.slice(start).map((word, at) => {
      const value = own.env[/^"?\$\{?(\w+)\}?"?$/.exec(word)?.[1] ?? ''] ?? '';
      return at < 2 && /^[\w./-]+$/.test(value) ? value : word;
    });
    const [typed, moved] = relocate(spelled, folder);
    // CMake's tools often run in a build folder, which is not in the repository.
    const isInBuild =
      /^(cmake|ctest)$/.test(typed[0] ?? '') && subProject(root, moved).files.length === 0;
    const cwd = isInBuild ? enter('', /^[\w/-]+$/.test(moved) ? posix.dirname(moved) : '') : moved;
    const isOut = (word: string, at: number): boolean =>
      isUnknown(word) || (TAKES_VALUE.test(word) && isUnknown(typed[at + 1] ?? ''));
    const toRoot = posix.relative(`/${cwd}`, '/') || '.';
    const inCopy = (word: string): string =>
      word.replaceAll('GITHUB_WORKSPACE', 'COUNTERCHECK_COPY');
    const words = typed.filter((word, at) => !isOut(word, at)).map(inCopy);
    const isKept = ([name, value]: [string, string]): boolean =>
      !OF_THE_MACHINE.test(name) && !value.includes('${{');
    const variables = Object.entries(own.env).map(([name, value]): [string, string] => [
      name,
      value.replaceAll('$GITHUB_WORKSPACE', toRoot),
    ]);
    const obstacle = script.obstacle ?? (mayFail ? 'CI lets it fail' : undefined);
    const place = { ...script, folder: cwd, obstacle };
    const text = depth < MOST_NESTED ? wrappedText(subProject(root, cwd), words) : '';
    return {
      ...place,
      words,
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

/** A step hands a variable to the later steps of its job by writing it to `$GITHUB_ENV`. */
function withHandedVariables(scripts: readonly StatedScript[]): StatedScript[] {
  const handed = new Map<string, Record<string, string>>();
  return scripts.map((script) => {
    const earlier = handed.get(script.job);
    const lines = script.text.matchAll(/^echo (['"]?)(\w+)=(.*?)\1 *>> *"?\$\{?GITHUB_ENV/gm);
    const added = [...lines].map(
      ([, , name = '', value = '']) => [name, /[$`]/.test(value) ? '${{' : value] as const,
    );
    handed.set(script.job, { ...earlier, ...Object.fromEntries(added) });
    return { ...script, env: { ...earlier, ...script.env } };
  });
}

/** All that the project's own automation runs. `folders` are those that hold a project. */
export function statedCommands(root: Project, folders: readonly string[]): StatedCommand[] {
  const scripts = [
    ...withHandedVariables(workflowScripts(root)),
    ...folders.map((folder) => toxScript(subProject(root, folder), folder)),
  ];
  const commands = scripts.flatMap((script) => commandsIn(root, script));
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
