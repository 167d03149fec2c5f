// CMake's files say both how the product is built and what its tests expect. The locked stage keeps
// the change's build, with the base's test commands and without the test programs that it leaves out.
import { posix } from 'node:path';
import { parentFolders } from '../../lib/globs.js';
import type { Restoration } from '../../syntax/rules.js';
import type { TestLists } from '../file-rules.js';
import type { EditedText } from '../hint-rules.js';

interface Word {
  readonly start: number;
  readonly end: number;
  readonly value: string;
}

interface Command {
  readonly name: string;
  readonly words: readonly Word[];
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The same for two commands that differ only in layout. */
  readonly key: string;
}

const TOKEN = /#?\[(=*)\[[^]*?\]\1\]|#.*|[()]|(?:"(?:\\[^]|[^"\\])*"|\\.|[^\s()#"\\])+/g;
const REGISTERS = /^(add_test|\w+_(discover|add)_tests)$/;
const DEFINES_TARGET = /^add_(executable|library|custom_target)$/;
const EXPECTATION = /WILL_FAIL|REGULAR_EXPRESSION|SKIP_RETURN_CODE/;
const CONTROLS_FLOW = /^(end\w+|(else)?(if)?|while|function|macro)$/;
const HOLDS_LIST = /^(set|list|foreach)$/;
const SOURCE = /\.(c|cc|cpp|cxx)$/;

function commandsOf(source: string): Command[] {
  const commands: Command[] = [];
  let words: Word[] = [];
  let depth = 0;
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    const end = index + token.length;
    if (token === '(') words = depth++ === 0 ? words.slice(-1) : words;
    else if (token !== ')') {
      if (!token.startsWith('#')) words.push({ start: index, end, value: token.replace(/"/g, '') });
    } else if (depth > 0 && --depth === 0 && words[0]) {
      const [{ start, value }, rest] = [words[0], words.slice(1)];
      const name = value.toLowerCase();
      const key = [name, ...rest.map((word) => word.value)].join('\0');
      commands.push({ name, words: rest, start, end, text: source.slice(start, end), key });
    }
  }
  return commands;
}

const valuesOf = ({ words }: Command): string[] =>
  words.map(({ value }) => value).filter((value) => !/^(NAME|COMMAND|TARGET|TEST)$/.test(value));
/** The test, target or variable that a command is about. */
const subjectOf = (command: Command): string => valuesOf(command)[0] ?? '';
const subjectsOf = (commands: readonly Command[], name: RegExp): Set<string> =>
  new Set(commands.filter((command) => name.test(command.name)).map(subjectOf));

const keysOf = (commands: readonly Command[]): Set<string> =>
  new Set(commands.map(({ key }) => key));

const setsProperties = ({ key }: Command): boolean =>
  /^(set_tests_properties|set_property\0TEST)\0/.test(key);

/** Knows the commands that say what tests run and expect, the project's own among them. */
function testCommandsIn(base: readonly Command[]): (command: Command) => boolean {
  const own = new Set<string>();
  for (const [at, head] of base.entries()) {
    if (!/^(function|macro)$/.test(head.name)) continue;
    const end = base.findIndex(({ name }, later) => later > at && name === `end${head.name}`);
    const body = base.slice(at + 1, end);
    // One that only builds a program and runs it is given sources and libraries, which may change.
    const mayExpect =
      body.some(({ key }) => EXPECTATION.test(key)) ||
      !body.some(({ name }) => DEFINES_TARGET.test(name));
    if (mayExpect && body.some((it) => REGISTERS.test(it.name) || setsProperties(it)))
      own.add(subjectOf(head).toLowerCase());
  }
  const isTest = (it: Command): boolean =>
    REGISTERS.test(it.name) || setsProperties(it) || own.has(it.name);
  const used = base.filter(isTest).flatMap(({ key }) => key.match(/(?<=\$\{)\w+/g) ?? []);
  const expected = new Set(used.filter((name) => /expect|regex|fail|pass/i.test(name)));
  return (it) => isTest(it) || (it.name === 'set' && expected.has(subjectOf(it)));
}

/** Knows the words that name what is left out: a file, its folder, or a program made of nothing else. */
function findMissing(
  commands: readonly Command[],
  leftOut: readonly string[],
  kept: readonly string[],
): (word: string) => boolean {
  const endsOf = (paths: readonly string[]): Set<string> =>
    new Set(
      paths
        .flatMap((path) => [path, ...parentFolders(path)])
        .flatMap((path) => path.split('/').map((_, at, parts) => parts.slice(at).join('/'))),
    );
  const [gone, present] = [endsOf(leftOut), endsOf(leftOut.length > 0 ? kept : [])];
  const isFile = (word: string): boolean => {
    const path = word.replace(/^(\$\{\w+\}\/|\.\.?\/)+|\/$/g, '');
    return gone.has(path) && !present.has(path);
  };
  const targets = commands.filter(({ name }) => DEFINES_TARGET.test(name));
  const isEmptied = (target: Command): boolean => {
    const sources = valuesOf(target).filter((word, at) => at > 0 && /[.$]/.test(word));
    const own = sources.filter((word) => SOURCE.test(word) && /test/i.test(word));
    // A new program may also compile files of the product, or a runner's `main`.
    return sources.some(isFile) && (own.length > 0 ? own : sources).some(isFile);
  };
  const names = new Set(
    leftOut.filter((path) => SOURCE.test(path)).map((path) => posix.parse(path).name),
  );
  const built = new Map(targets.map((target) => [subjectOf(target), !isEmptied(target)]));
  return (word) => (built.has(word) ? !built.get(word) : names.has(word) || isFile(word));
}

function lock(
  edits: readonly EditedText[],
  base: readonly string[],
  { leftOut, kept }: Record<'leftOut' | 'kept', readonly string[]>,
): Restoration[] {
  const files = edits.map(({ path, before, after }) => ({
    path,
    was: commandsOf(before),
    is: commandsOf(after),
  }));
  const [was, is] = [files.flatMap((it) => it.was), files.flatMap((it) => it.is)];
  const isTest = testCommandsIn(base.flatMap(commandsOf));
  const [oldKeys, newKeys] = [keysOf(was), keysOf(is)];
  const [oldTargets, newTargets] = [
    subjectsOf(was, DEFINES_TARGET),
    subjectsOf(is, DEFINES_TARGET),
  ];
  const oldWords = new Set(was.flatMap(valuesOf));
  const isLeftOut = findMissing(is, leftOut, kept);
  const isMissing = (word: string): boolean => !oldWords.has(word) && isLeftOut(word);

  // The base's command cannot run a program that is renamed or deleted, or that is listed elsewhere now.
  const isObsolete = (command: Command): boolean =>
    REGISTERS.test(command.name) &&
    valuesOf(command)
      .slice(command.name === 'add_test' ? 1 : 0)
      .flatMap((word) => word.split(/[:>]/))
      .some((word) => oldTargets.has(word) && !newTargets.has(word));

  return files.flatMap(({ path, was: own, is: now }) => {
    const listedHere = subjectsOf(own, REGISTERS);
    const arrivals = files.flatMap((it) => (it.path === path ? [] : it.is));
    const elsewhere = subjectsOf(
      arrivals.filter(({ key }) => !oldKeys.has(key)),
      /^add_test$/,
    );
    const obsolete = new Set(own.filter(isObsolete).map(subjectOf));
    const listed = subjectsOf(now, REGISTERS);
    const isGone = (test: string): boolean =>
      !listed.has(test) && (obsolete.has(test) || (listedHere.has(test) && elsewhere.has(test)));
    const hasMoved = (command: Command): boolean =>
      command.name === 'add_test' &&
      !listedHere.has(subjectOf(command)) &&
      subjectsOf(was, /^add_test$/).has(subjectOf(command));

    const restorations: Restoration[] = [];
    const replace = ({ start, end }: Word | Command, text: string, submitted: string): number =>
      restorations.push({ path, start, end, text, submitted });
    const unmatched = new Set(now);
    let end = 0;
    for (const old of own) {
      const isEdited = isTest(old) && !newKeys.has(old.key);
      const match = [...unmatched].find((it) =>
        isEdited
          ? it.name === old.name && subjectOf(it) === subjectOf(old) && !oldKeys.has(it.key)
          : it.key === old.key,
      );
      if (match) unmatched.delete(match);
      end = Math.max(end, match?.end ?? 0);
      if (!isEdited || isObsolete(old) || valuesOf(old).some(isGone)) continue;
      if (match) replace(match, old.text, match.text);
      else replace({ start: end, end, value: '' }, `\n${old.text}\n`, '');
    }
    for (const command of unmatched) {
      const { name, key, words, text } = command;
      if (oldKeys.has(key) || CONTROLS_FLOW.test(name) || hasMoved(command)) continue;
      const isAboutMissing = !HOLDS_LIST.test(name) && isMissing(subjectOf(command));
      // A renamed program's new command takes the place of its old one.
      const succeeds = REGISTERS.test(name) && obsolete.size > 0;
      const missing = words.filter(({ value }, at) => at > 0 && isMissing(value));
      const isCall = missing.length > 0 && !/^(set|list|foreach|add_\w+|target_\w+)$/.test(name);
      const isNewTest = isTest(command) && (!succeeds || missing.length > 0);
      if (isAboutMissing || isNewTest || (isCall && !oldWords.has(subjectOf(command))))
        replace(command, '', text);
      else for (const word of missing) replace(word, '', word.value);
    }
    return restorations;
  });
}

export const cmakeTestLists: TestLists = { files: /(^|\/)CMakeLists\.txt$|\.cmake$/, lock };
