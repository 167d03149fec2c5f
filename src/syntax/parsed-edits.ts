// Splits a change to parsed files into edits. A hunk is too small a unit, since half of a function's
// edits seldom runs alone, so the two versions are matched function by function.
import { groupBy } from '../lib/collections.js';
import {
  type Difference,
  findDifferences,
  IDLE_DECORATOR,
  isSpared,
  orderMatters,
} from './differences.js';
import { type Edit, type EditKind, namesIn } from './edit.js';
import { gainedLines, indentAt, mayBeRefactor } from './edit-parts.js';
import { excusedNodes, listExcuses } from './excuses.js';
import { bodyOf, type Member, membersOf, pairMembers, shapeOf } from './members.js';
import { descendants, field, isFunction, nameOf, type SyntaxNode } from './nodes.js';
import { forAnotherPlatformIn, isNamedForAnotherPlatform } from './platforms.js';
import type { Revision, SourceFile } from './rules.js';
import type { Shape, Version } from './shapes.js';
import { insertAt, type TextEdit } from './text-edits.js';

/** An edit whose kind may yet depend on the others. */
interface Draft extends Edit {
  readonly differences?: readonly Difference[];
  /** The shape of a member that only one version has. */
  readonly key?: string;
}

/** What the base's coverage settings say of a file. */
export interface Exclusions {
  readonly isOmitted: boolean;
  isExcluded(node: SyntaxNode): boolean;
}

const MOST_PARTS = 8;
const IMPORTS = /^(import|from|(pub )?use|export \{)/;

const indentOf = ({ start, version }: Member): string => indentAt(version.file.source, start);

function replacing(old: Member | null, fresh: Member, kind: EditKind): Draft {
  const { start, node, name, isFunction, text, version } = fresh;
  const before = old?.text ?? '';
  const span = [fresh.line, fresh.line + text.split('\n').length - 1] as const;
  const undo = [{ start, end: start + text.length, text: before }];
  const { path } = version.file;
  return { path, name, isFunction, kind, line: node.line, span, undo, before, after: text };
}

const lastNameOf = (path: string): string => path.replace(/.*[.:/]/, '');

/** By each name that an import or a list of exports binds, what that stands for. */
function bindingsOf({ text }: Member): Map<string, string> {
  const paths = IMPORTS.test(text) ? [...text.matchAll(/([\w$.:/]+)(?: as ([\w$]+))?/g)] : [];
  return new Map(paths.map(([, path = '', alias]) => [alias ?? lastNameOf(path), path]));
}

function isRebound(old: Member, fresh: Member): boolean {
  const now = bindingsOf(fresh);
  return [...bindingsOf(old)].some(([name, was]) => {
    const both = [was, now.get(name) ?? was];
    // A path that becomes one name of a list, or the reverse, is only regrouped.
    const isRegrouped = both.includes(name) && both.every((path) => lastNameOf(path) === name);
    return both[0] !== both[1] && !isRegrouped;
  });
}

function edited(old: Member, fresh: Member): Draft[] {
  if (old.isInert && fresh.isInert) {
    // The same names from another module are other code.
    const moduleOf = ({ node }: Member): string =>
      (field(node, 'source') ?? field(node, 'module_name'))?.text.replace(/['"]/g, '') ?? '';
    const isRetargeted =
      (isRebound(old, fresh) || moduleOf(old) !== moduleOf(fresh)) &&
      !/^\w+ type\b/.test(fresh.text);
    return [replacing(old, fresh, isRetargeted ? 'rewrite' : 'inert')];
  }
  const [a, b] = [shapeOf(old), shapeOf(fresh)];
  if (a.key === b.key) return [];
  const [oldBody, newBody] = [bodyOf(old), bodyOf(fresh)];
  if (oldBody && newBody) {
    const headOf = (member: Member, body: SyntaxNode): Member => ({
      ...member,
      text: member.text.slice(0, body.start - member.start),
      version: { ...member.version, isExcused: (node) => node === body },
    });
    const [oldHead, newHead] = [headOf(old, oldBody), headOf(fresh, newBody)];
    const inside = compareLists(membersOf(oldBody, old.version), newBody, fresh.version);
    const isSameHead = shapeOf(oldHead).key === shapeOf(newHead).key;
    return isSameHead ? inside : [compared(oldHead, newHead), ...inside];
  }
  return [compared(old, fresh)];
}

function compared(old: Member, fresh: Member): Draft {
  const files = { before: old.version, after: fresh.version };
  const differences = findDifferences(shapeOf(old), shapeOf(fresh), files);
  const draft = replacing(old, fresh, 'rewrite');
  const telling = differences.find(({ kind }) => !/^(neutral|inert|name|unsure)$/.test(kind));
  const line = (telling ?? differences[0])?.line ?? draft.line;
  return { ...draft, line, differences };
}

function kindOfLone(member: Member, isAdded: boolean): EditKind {
  const { node, name, version } = member;
  if (member.isInert) return 'inert';
  if (isSpared(node, version.file)) return 'neutral';
  const choosesImport = descendants(node, 'import_statement', 'import_from_statement').some(
    (it) => it !== node,
  );
  if (!name)
    return isAdded || choosesImport || version.isOutOfReach(node) ? 'rewrite' : 'behaviour';
  if (isAdded) return 'added';
  // A route or a command is no dead code, even if no test asks for it.
  const decorator = /^@[\w.]+\(/.exec(member.text)?.[0];
  if (decorator && !IDLE_DECORATOR.test(decorator)) return 'rewrite';
  if (descendants(node).some(isFunction)) return 'removed';
  // A class's field, or a constant in a file of nothing else, may be a setting that a framework reads.
  const { root } = version.file;
  // A call whose result nothing uses is there for what it does.
  const isUnused = (): boolean =>
    descendants(root, 'identifier').filter((it) => it.text === name).length === 1;
  const calls = descendants(node).some(({ type }) => /^(call|await|new_)/.test(type));
  if (calls && !/^(export|pub) /.test(member.text) && isUnused()) return 'rewrite';
  return node.parent === root && descendants(root).some(isFunction) ? 'inert' : 'rewrite';
}

function removed(old: Member, place: TextEdit, line: number): Draft {
  const { name, isFunction, text: before, version } = old;
  const kind = kindOfLone(old, false);
  const rest = { line, span: [line, line - 1] as const, undo: [place], before, after: '' };
  const { file } = version;
  const isPublic = !!name && !old.isInert && file.rules.exports.isPublic(name, old.node, file);
  const publicName = isPublic ? nameOf(old.node.parent?.parent) || name : undefined;
  return { path: file.path, name, isFunction, publicName, kind, key: shapeOf(old).key, ...rest };
}

/** Statements outside any function that keep their text, and change their order. */
function reordered(pairs: ReadonlyMap<Member, Member>, edited: ReadonlySet<Member>): Draft[] {
  const kept = [...pairs].filter(([, it]) => !it.name && !it.isInert && !edited.has(it));
  const old = kept.map(([it]) => it).sort((a, b) => a.start - b.start);
  const fresh = kept.map(([, it]) => it).sort((a, b) => a.start - b.start);
  const moves = fresh.flatMap((it, at) => {
    const was = old[at];
    return was && pairs.get(was) !== it ? replacing(was, it, 'rewrite') : [];
  });
  const [first] = moves;
  if (!first) return [];
  const statementsOf = (members: Member[]): Shape[] =>
    members.flatMap((it) => shapeOf(it).children);
  const kind = orderMatters(statementsOf(old), statementsOf(fresh)) ? 'behaviour' : 'neutral';
  return [{ ...first, kind, undo: moves.flatMap(({ undo }) => undo) }];
}

function compareLists(before: readonly Member[], list: SyntaxNode, version: Version): Draft[] {
  const after = membersOf(list, version);
  const pairs = pairMembers(before, after);
  const drafts: Draft[] = [];
  const changed = new Set<Member>();
  let previous: Member | undefined;
  for (const old of before) {
    const fresh = pairs.get(old);
    if (fresh) {
      previous = fresh;
      const own = old.text === fresh.text ? [] : edited(old, fresh);
      if (own.length > 0) changed.add(fresh);
      drafts.push(...own);
    } else if (previous) {
      const place = insertAt(previous.node.end, `\n${indentOf(old)}${old.text}`);
      drafts.push(removed(old, place, previous.node.endLine));
    } else {
      const at = after[0]?.start ?? list.start + Number(list.text.startsWith('{'));
      const line = after[0]?.line ?? list.line;
      drafts.push(removed(old, insertAt(at, `${old.text}\n${indentOf(old)}`), line));
    }
  }
  const paired = new Set(pairs.values());
  const added = after.filter((it) => !paired.has(it));
  return [...drafts, ...added.map(addition), ...reordered(pairs, changed)];
}

function addition(member: Member): Draft {
  return { ...replacing(null, member, kindOfLone(member, true)), key: shapeOf(member).key };
}

function draftsOf(
  { before, after }: Revision,
  exclusions: ReadonlyMap<SourceFile, Exclusions>,
): Draft[] {
  const versionOf = (file: SourceFile, granted?: string[]): Version => {
    const [excused, own] = [excusedNodes(file, granted), exclusions.get(file)];
    const isOmitted = !!own?.isOmitted || isNamedForAnotherPlatform(file.path);
    const isForAnother = forAnotherPlatformIn(file);
    return {
      file,
      isExcused: (node) => excused.has(node) || !!own?.isExcluded(node),
      isOutOfReach: (node) => isOmitted || isForAnother(node),
    };
  };
  const old = before ? membersOf(before.root, versionOf(before)) : [];
  if (!after) {
    return old.map((member) => {
      const draft = removed(member, insertAt(0, `${member.text}\n`), 1);
      return draft.kind === 'inert' ? draft : { ...draft, kind: 'removed' };
    });
  }
  const version = versionOf(after, before ? listExcuses(before, after) : []);
  if (before) return compareLists(old, after.root, version);
  return membersOf(after.root, version)
    .map(addition)
    .map((draft) => (draft.kind === 'rewrite' ? { ...draft, kind: 'added' } : draft));
}

/** Settles each kind in the light of the whole change, which shows what was only moved or renamed. */
function settle(drafts: readonly Draft[]): Edit[] {
  const all = drafts.flatMap(({ differences = [] }) => differences);
  const lone = groupBy(drafts, ({ key, after }) => `${after ? '+' : '-'}${key ?? ''}`);
  const loneNames = new Set(
    drafts.map(({ key, after, name }) => key && `${after ? '+' : '-'}${name}`),
  );
  const defined = new Set(
    all.flatMap((it) => (it.kind === 'name' && it.isDefined ? it.names : [])),
  );
  const inserted = new Set(all.flatMap((it) => (it.kind === 'insertion' ? it.key : [])));
  const added = drafts.flatMap(({ key, after }) => (after && key) || []);
  const resigned = new Set(
    drafts.flatMap((it) =>
      it.differences?.some(({ kind }) => kind === 'signature') ? it.name : [],
    ),
  );
  const gainStatements = new Set(
    drafts.flatMap(({ path, kind, before }) => (kind === 'rewrite' && !before ? path : [])),
  );
  const movesCode = drafts.some(({ kind }) => kind === 'added' || kind === 'removed');

  function weigh(difference: Difference): EditKind | 'unsure' {
    switch (difference.kind) {
      case 'name': {
        const [from = '', to = ''] = difference.names.split(' ');
        const isReplaced = loneNames.has(`-${from}`) && loneNames.has(`+${to}`);
        return defined.has(difference.names) || isReplaced ? 'neutral' : 'rewrite';
      }
      case 'deletion': {
        const { key } = difference;
        return inserted.has(key) || added.some((it) => it.includes(key)) ? 'rewrite' : 'behaviour';
      }
      case 'argument':
        return resigned.has(difference.callee) ||
          resigned.has('constructor') ||
          resigned.has('__init__')
          ? 'rewrite'
          : 'behaviour';
      case 'insertion':
      case 'signature':
        return 'rewrite';
      default:
        return difference.kind;
    }
  }

  function kindOf({ path, kind, key, after, before, differences }: Draft): EditKind {
    if (kind === 'inert') return kind;
    if (key && lone.has(`${after ? '-' : '+'}${key}`)) return 'neutral';
    if (key) return kind === 'behaviour' && gainStatements.has(path) ? 'rewrite' : kind;
    // An import that follows its code to another file is part of that move.
    if (!differences) return kind === 'rewrite' && before && movesCode ? 'neutral' : kind;
    const [one, other, third] = differences;
    const isMove =
      one && other && !third && one.kind !== other.kind && 'key' in one && 'key' in other;
    if (isMove && one.key === other.key) return 'behaviour';
    const kinds = new Set(differences.map(weigh));
    if (kinds.has('unsure') && !kinds.has('behaviour')) return 'rewrite';
    return (['rewrite', 'behaviour', 'neutral'] as const).find((it) => kinds.has(it)) ?? 'inert';
  }

  const gained = namesIn(drafts.flatMap(gainedLines).join());

  function partsOf(draft: Draft, kind: EditKind): Edit[] {
    const { path, name, isFunction, differences = [] } = draft;
    const telling = differences.filter((it) => !/^(neutral|inert)$/.test(weigh(it)));
    const plain = telling.flatMap((difference): Edit | [] => {
      const { part, line } = difference;
      if (!part || weigh(difference) !== 'behaviour' || mayBeRefactor(part, draft, gained))
        return [];
      const { fresh, undo } = part;
      // A block's own lines have their own evidence.
      const isInLine = fresh && !fresh.type.includes('block');
      const span = isInLine ? ([fresh.line, fresh.endLine] as const) : ([line, line - 1] as const);
      const own = { line, span, undo: [undo], before: undo.text.trim(), after: fresh?.text ?? '' };
      const isGuard = kind === 'rewrite' && !!part.isGuard;
      return { path, name, isFunction, kind: 'behaviour', isGuard, ...own };
    });
    const distinct = new Map(plain.map((it) => [JSON.stringify(it.undo), it]));
    // No mutant can speak for a statement that is gone, so those come first.
    const parts = [...distinct.values()].sort((a, b) => Number(!!a.after) - Number(!!b.after));
    return telling.length > 1 ? parts.slice(0, MOST_PARTS) : [];
  }

  return drafts.map((draft) => {
    const { path, name, isFunction, publicName, line, span, undo, before, after } = draft;
    const kind = kindOf(draft);
    const parts = partsOf(draft, kind);
    return { path, name, isFunction, publicName, line, span, undo, before, after, kind, parts };
  });
}

export function findParsedEdits(
  revisions: readonly Revision[],
  exclusions: ReadonlyMap<SourceFile, Exclusions> = new Map(),
): Edit[] {
  return settle(revisions.flatMap((revision) => draftsOf(revision, exclusions)));
}
