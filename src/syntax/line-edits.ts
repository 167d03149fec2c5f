// Splits a change to a file that has no parser into edits. Indentation and the words that most
// languages share say which hunks lie in one function, and which plainly alter behaviour.
import { groupBy } from '../lib/collections.js';
import { diffHunks } from '../lib/line-diff.js';
import { type Edit, type EditKind, namesIn, unmatched } from './edit.js';
import { insertAt, type TextEdit } from './text-edits.js';

export interface TextRevision {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

interface Hunk {
  readonly undo: TextEdit;
  readonly span: readonly [number, number];
  /** Its lines that hold code, without comments or indentation. */
  readonly removed: readonly string[];
  readonly added: readonly string[];
  /** The line that starts its function, counted from 1, or 0 outside any. */
  readonly header: number;
  readonly followsExit: boolean;
  /** Where it starts in the base's file. */
  readonly oldLine: number;
}

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const COMMENT = String.raw`(?<!\S)(?:/\*[^]*?(?:\*/|$)|(?://|#(?![^\s#])|-- )[^\n]*)|<!--[^]*?(?:-->|$)`;
const STRING_OR_COMMENT = new RegExp(`${STRING}|(${COMMENT})`, 'g');
const TOKEN = new RegExp(String.raw`${STRING}|[\w$]+|[<>=!]=+|&&|\|\||[^\s,;]`, 'g');
const LITERAL = /^(["'\d]|(true|false|nil|null)$)/i;
const OPERATOR = /^([<>]=?|[=!]=|&&|\|\||[-+*/%]|and|or)$/;
const KEYWORD_DEFINITION =
  /^(?:\w+ )*(?:def|defp|function|fun|func|fn|sub|class|module|interface|struct|enum|record|object) +(?:self\.|&)?([\w$]+)/;
const TYPED_DEFINITION =
  /^(?!(?:return|else|new|throw|raise|await|case|if|unless|while|yield)\b)(?:[\w<>[\],.?:*&]+ )+[*&]*(?:\w+::)?(\w+) ?\([^;]*$/;
const IMPORT =
  /^(import|using [\w. =]+;|use [\w\\]+( as \w+)?;|require(_\w+)?|package|namespace|# ?include)(\b|$)/;
const NOTHING = /^(@(Override|SuppressWarnings|Deprecated)\b.*|private|protected|public)$/;
const LOGGING =
  /^(\S*\b(log(ger)?|console|System\.(out|err))\b\S*\s*[("']|(puts|warn|error_log)\b)/i;
const EXIT = /\b(return|raise|throw|break|continue|next)\b/;
const VARIABLE = /^(?:[\w<>[\],?*]+ )*\$?(\w+)\s*(?:=(?!=)|;$)/;
const PRIVATE = /^(\w+ )*(private|internal|defp)\b|^static |^def _/;
const CLOSES = /^\s*([{}]|(end|else|elsif)\b)/;
const CONDITIONAL = /^(if\b|.*\b(if|unless) )/;
const KEYWORDS = /^(if|unless|end|return|next|break|continue)$/;
const LONGEST_DEFINITION = 300;
/** A data file with more hunks than this was most likely written by a tool, and is one edit. */
const MOST_DATA_HUNKS = 5;

const tokensOf = (lines: readonly string[]): string[] =>
  lines.flatMap((line) => line.match(TOKEN) ?? []).map((it) => it.replace(/^'(.*)'$/, '"$1"'));
const indentOf = (line = ''): number => line.search(/\S/);

function definedBy(line = ''): string | undefined {
  const text = line.trim().slice(0, LONGEST_DEFINITION);
  return (KEYWORD_DEFINITION.exec(text) ?? TYPED_DEFINITION.exec(text))?.[1];
}

/** The name that these lines define, if they begin with a definition. */
const firstDefinedBy = (lines: readonly string[]): string | undefined =>
  definedBy(lines.find((line) => !/^[@[]|^#\[/.test(line)));

function linesWithoutComments(text: string): string[] {
  const blank = (all: string, comment?: string): string => comment?.replace(/.+/g, '') ?? all;
  return text.replace(STRING_OR_COMMENT, blank).split('\n');
}

function headerOf(lines: readonly string[], at: number, indent: number): number {
  for (let line = at, least = indent; line > 0 && least > 0; line--) {
    const own = indentOf(lines[line - 1]);
    if (own < 0 || own >= least || lines[line - 1]?.trim() === '{') continue;
    if (definedBy(lines[line - 1])) return line;
    least = own;
  }
  return 0;
}

function findHunks({ before, after }: TextRevision, fresh: readonly string[]): Hunk[] {
  const old = linesWithoutComments(before);
  const [oldText, newText] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const offsets = [0];
  for (const line of newText) offsets.push((offsets.at(-1) ?? 0) + line.length);
  const comparable = (lines: readonly string[]): string =>
    lines.map((line) => `${tokensOf([line]).join(' ')}\n`).join('');
  const codeIn = (lines: readonly string[]): string[] =>
    lines.map((line) => line.trim()).filter((line) => line !== '' && !NOTHING.test(line));
  const hunks = diffHunks(comparable(old), comparable(fresh), 0).flatMap((hunk): Hunk | [] => {
    const [oldAt, newAt] = [hunk.oldStart - 1, hunk.newStart - 1];
    const [was, is] = [
      old.slice(oldAt, oldAt + hunk.oldLines),
      fresh.slice(newAt, newAt + hunk.newLines),
    ];
    const [removed, added] = [codeIn(was), codeIn(is)];
    if (tokensOf(removed).join(' ') === tokensOf(added).join(' ')) return [];
    const indent = [...is, ...was].map(indentOf).find((it) => it >= 0) ?? 0;
    const previous = old.slice(Math.max(0, oldAt - 3), oldAt).findLast((it) => it.trim()) ?? '';
    const [start = after.length, end = after.length] = [offsets[newAt], offsets[newAt + is.length]];
    const line =
      hunk.newStart +
      Math.max(
        0,
        is.findIndex((it) => it.trim()),
      );
    return {
      undo: { start, end, text: oldText.slice(oldAt, oldAt + was.length).join('') },
      span: [line, newAt + is.length],
      oldLine: hunk.oldStart,
      removed,
      added,
      header: firstDefinedBy(added)
        ? line
        : firstDefinedBy(removed)
          ? 0
          : headerOf(fresh, newAt, indent),
      followsExit:
        indentOf(previous) === indent &&
        /^\s*(return|raise|throw)\b(?!.* (if|unless) )/.test(previous),
    };
  });
  // One block's end looks like another's, so the diff may put a new or a lost one after its function.
  return hunks.map((hunk, at) => {
    const isOnlyEnds = [...hunk.removed, ...hunk.added].every((line) => /^(\}|end)$/.test(line));
    return isOnlyEnds ? { ...hunk, header: hunks[at - 1]?.header ?? hunk.header } : hunk;
  });
}

/** The tokens that differ, if the two have the same number of them. */
function swapsIn(removed: readonly string[], added: readonly string[]): [string, string][] {
  const [old, fresh] = [tokensOf(removed), tokensOf(added)];
  if (old.length !== fresh.length) return [];
  return old.flatMap((from, at): [string, string][] =>
    from === fresh[at] ? [] : [[from, fresh[at] ?? '']],
  );
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((at, token) => at + Number(token === part[at]), 0) >= part.length;
}

/** The constants and operators in some lines. An angle bracket counts only between spaces. */
const logicIn = (lines: readonly string[]): string[] =>
  tokensOf(lines.map((line) => line.replace(/(?<=\S)[<>*]|[<>*](?=[^\s=])|->/g, ' '))).filter(
    (token) => LITERAL.test(token) || OPERATOR.test(token),
  );

/** What the whole change does, which shows whether an edit only moves or renames. */
interface Whole {
  readonly renames: ReadonlySet<string>;
  readonly removed: ReadonlySet<string>;
  readonly added: ReadonlySet<string>;
  /** The constants and operators that it brings or takes away. */
  readonly logic: ReadonlySet<string>;
}

function classify(
  hunks: readonly Hunk[],
  names: ReadonlySet<string>,
  whole: Whole,
): Pick<Edit, 'kind' | 'altersLogic'> {
  const codeOf = (side: 'removed' | 'added'): string[] =>
    hunks.flatMap((hunk) => hunk[side]).filter((line) => !IMPORT.test(line));
  const [removed, added] = [codeOf('removed'), codeOf('added')];
  const [lost, gained] = unmatched(removed, added, (line) => line);
  const [lines, swaps] = [[...removed, ...added], swapsIn(removed, added)];
  const kind = (value: EditKind): Pick<Edit, 'kind'> => ({ kind: value });
  if (tokensOf(removed).join(' ') === tokensOf(added).join(' ')) return kind('inert');
  if (lines.every((line) => LOGGING.test(line))) return kind('neutral');
  if (swaps.length > 0 && swaps.every((swap) => whole.renames.has(swap.join(' '))))
    return kind('neutral');
  if (lost.length + gained.length === 0) {
    const mayMatter = !firstDefinedBy(added) && hunks.every(({ header }) => header > 0);
    return kind(
      !mayMatter ? 'neutral' : lines.some((it) => EXIT.test(it)) ? 'behaviour' : 'rewrite',
    );
  }
  if (removed.length === 0 || added.length === 0) {
    const isMoved = lines.every((line) =>
      (added.length > 0 ? whole.removed : whole.added).has(line),
    );
    if (firstDefinedBy(lines))
      return kind(isMoved ? 'neutral' : added.length > 0 ? 'added' : 'removed');
    const variables = lines.map((line) => VARIABLE.exec(line)?.[1]);
    const isUnused = variables.every((name) => name && !EXIT.test(name) && !names.has(name));
    // A call whose result is not used may still be a check.
    const calls = lines.some((line) => /\w\(/.test(line));
    if (added.length === 0 && ((isUnused && !calls) || hunks.every((it) => it.followsExit)))
      return kind('inert');
    return kind(isMoved || variables.every(Boolean) ? 'rewrite' : 'behaviour');
  }
  const isOfOneSort = (swap: string[]): boolean =>
    [LITERAL, OPERATOR].some((sort) => swap.every((token) => sort.test(token)));
  const isMessage = lines.every((line) => /^(raise|throw)\b/.test(line));
  if (swaps.length > 0 && swaps.every(isOfOneSort))
    return kind(
      isMessage && swaps.every(([from]) => from.startsWith('"')) ? 'neutral' : 'behaviour',
    );
  const altersLogic = unmatched(logicIn(removed), logicIn(added), (token) => token)
    .flat()
    .some((token) => whole.logic.has(token));
  const [old, fresh] = [tokensOf(removed), tokensOf(added)];
  const isGrown = altersLogic && (isSubsequence(old, fresh) || isSubsequence(fresh, old));
  return { kind: isGrown ? 'behaviour' : 'rewrite', altersLogic };
}

/** Whether an exit leaves one hunk for another, past a call that stays where it was. */
function movesExit(hunks: readonly Hunk[], lines: readonly string[]): boolean {
  const exitsIn = (code: readonly string[]): string[] =>
    code.flatMap((line) => /\b(return|raise|throw) .+?(?= (if|unless) |$)/.exec(line)?.[0] ?? []);
  return hunks.some((from) =>
    hunks.some((to) => {
      const [first, last] = from.span[0] < to.span[0] ? [from, to] : [to, from];
      const between = from === to ? [] : lines.slice(first.span[1], last.span[0] - 1);
      const [left] = unmatched(exitsIn(from.removed), exitsIn(from.added), (exit) => exit);
      const [, arrived] = unmatched(exitsIn(to.removed), exitsIn(to.added), (exit) => exit);
      return left.some((it) => arrived.includes(it)) && between.some((it) => /\w\(/.test(it));
    }),
  );
}

function editOf(
  { path, after }: TextRevision,
  hunks: readonly Hunk[],
  name: string,
): Omit<Edit, 'kind'> {
  const undo = hunks.map((hunk) => hunk.undo);
  const line = hunks[0]?.span[0] ?? 1;
  return {
    path,
    name,
    isFunction: false,
    line,
    span: [line, hunks.at(-1)?.span[1] ?? line],
    undo,
    before: undo.map(({ text }) => text).join(''),
    after: undo.map(({ start, end }) => after.slice(start, end)).join(''),
  };
}

/** Settings and templates have no refactors, so each hunk alters behaviour. */
export function findDataEdits(revision: TextRevision): Edit[] {
  const hunks = findHunks(revision, linesWithoutComments(revision.after));
  const [lost, gained] = unmatched(
    hunks.flatMap((it) => it.removed),
    hunks.flatMap((it) => it.added),
    (line) => tokensOf([line]).join(' '),
  );
  if (hunks.length === 0) return [];
  // Lines that only change places are most often keys that were sorted.
  if (lost.length + gained.length === 0)
    return [{ ...editOf(revision, hunks, ''), kind: 'rewrite' }];
  const groups = hunks.length > MOST_DATA_HUNKS ? [hunks] : hunks.map((hunk) => [hunk]);
  return groups.map((own) => ({ ...editOf(revision, own, ''), kind: 'behaviour' }));
}

/** The guards that a hunk deletes beside other lines, unless the change's new lines have all their words. */
function lostGuards(hunk: Hunk, { before }: TextRevision, gained: ReadonlySet<string>): Hunk[] {
  const isGuard = (code: string): boolean => CONDITIONAL.test(code.trim()) && EXIT.test(code);
  if (hunk.added.length === 0 || hunk.added.some((it) => CONDITIONAL.test(it))) return [];
  const lines = before.split(/(?<=\n)/).slice(hunk.oldLine - 1);
  return hunk.undo.text.split(/(?<=\n)/).flatMap((first, at): Hunk | [] => {
    // The diff may pair a guard's last line with another, so indentation says where it ends.
    const end = lines.findIndex((line, next) => {
      const depth = indentOf(line) - indentOf(first);
      return next > at && line.trim() !== '' && depth <= 0 && !(depth === 0 && CLOSES.test(line));
    });
    const text = lines.slice(at, end).join('');
    const code = linesWithoutComments(text).join('\n');
    const isLost = [...namesIn(code)].some((it) => !gained.has(it) && !KEYWORDS.test(it));
    if (!isGuard(code) || !isLost || /\bels(e|if)\b/.test(code)) return [];
    const undo = insertAt(at === 0 ? hunk.undo.start : hunk.undo.end, text);
    return { ...hunk, undo, span: [hunk.span[0], hunk.span[0] - 1] };
  });
}

/** Whether a deleted definition is marked private neither by itself nor by a line of its own above. */
function isPublic({ before }: TextRevision, [hunk]: readonly Hunk[]): boolean {
  const above = before.slice(0, before.indexOf(hunk?.undo.text ?? ''));
  const section = above.match(/^\s*(private|public):?$/gm)?.at(-1) ?? '';
  const head = hunk?.removed.find((line) => definedBy(line)) ?? '';
  return !section.includes('private') && !PRIVATE.test(head);
}

export function findLineEdits(revisions: readonly TextRevision[]): Edit[] {
  const files = revisions.map((revision) => {
    const lines = linesWithoutComments(revision.after);
    return { revision, lines, names: namesIn(lines.join('\n')), hunks: findHunks(revision, lines) };
  });
  const all = files.flatMap(({ hunks }) => hunks);
  const [removed, added] = [all.flatMap((it) => it.removed), all.flatMap((it) => it.added)];
  const renames = files.flatMap(({ hunks, revision }) => {
    const oldNames = namesIn(revision.before);
    return hunks.flatMap((hunk) => {
      const defined = namesIn(
        hunk.added.map((it) => (definedBy(it) ? it : (VARIABLE.exec(it)?.[1] ?? ''))).join(' '),
      );
      const swaps = swapsIn(hunk.removed, hunk.added);
      const isNew = (name: string): boolean =>
        !oldNames.has(name) || !hunk.removed.join().includes(name);
      return swaps.flatMap(([from, to]) =>
        (defined.has(to) || defined.has(to.replace('$', ''))) && isNew(to) ? `${from} ${to}` : [],
      );
    });
  });
  const whole = {
    renames: new Set(renames),
    removed: new Set(removed),
    added: new Set(added),
    logic: new Set(unmatched(logicIn(removed), logicIn(added), (token) => token).flat()),
  };
  const gained = namesIn(added.join(' '));
  return files.flatMap(({ revision, lines, names, hunks }) =>
    [
      ...groupBy(hunks, ({ header, span }) => (header ? `in ${header}` : `at ${span[0]}`)).values(),
    ].map((own) => {
      const header = own[0]?.header ?? 0;
      const code = own.flatMap((it) => [...it.added, ...it.removed]);
      const definition = header
        ? (firstDefinedBy(code) ?? definedBy(lines[header - 1]))
        : firstDefinedBy(code);
      const name = definition ?? VARIABLE.exec(code[0] ?? '')?.[1] ?? '';
      const isWholeFile = !revision.before || !revision.after;
      const kind = isWholeFile
        ? ({ kind: revision.after ? 'added' : 'removed' } as const)
        : movesExit(own, lines)
          ? ({ kind: 'behaviour' } as const)
          : classify(own, names, whole);
      const isFunction = header > 0 && /\(|\bdef\b/.test(lines[header - 1] ?? '');
      const edit = { ...editOf(revision, own, name), isFunction, ...kind };
      if (edit.kind === 'removed' && isPublic(revision, own)) return { ...edit, publicName: name };
      if (edit.kind !== 'behaviour' && edit.kind !== 'rewrite') return edit;
      const parts = own.flatMap((hunk) => {
        const isPlain = own.length > 1 && classify([hunk], names, whole).kind === 'behaviour';
        const guards = lostGuards(hunk, revision, gained);
        return guards.length > 0 ? guards : isPlain ? hunk : [];
      });
      // Beside other lines, even a plain hunk may be half of a refactor.
      const asPart = (hunk: Hunk): Edit => {
        return {
          ...editOf(revision, [hunk], name),
          isFunction,
          kind: 'rewrite',
          altersLogic: true,
        };
      };
      return { ...edit, parts: parts.map(asPart) };
    }),
  );
}
