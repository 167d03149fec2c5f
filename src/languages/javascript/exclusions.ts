// The JavaScript that is not meant to run, and the files that coverage tools are told to leave out.
import { orUndefined } from '../../lib/errors.js';
import { matchAny } from '../../lib/globs.js';
import {
  ancestors,
  descendants,
  enclosingFunction,
  field,
  fieldText,
  stringValue,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type { CoverageSettings, SourceFile } from '../../syntax/rules.js';

const NEVER_TYPED =
  /^((const|let) [\w$]+\s*:\s*never\b|(void |return )?\(*[\w$.]+ satisfies never\b|throw\b.* (satisfies|as) never\b)/s;
const CALL_OF_ONE =
  /^(?:return |throw (?:new )?)?(?:[\w$]+\.)?([\w$]+)\([\w$.]*( as never)?(,[^()]*)?\);?$/;
const WELL_KNOWN =
  /^(assert_?Never|(assert)?Unreachable(Case)?(Error)?|absurd|(assert)?Exhaustive(Check|Guard)?)$/i;
const ONLY_LEAVES = /^(throw\b|(return|void) [\w$]+;?$)/;

function saysNever(node: SyntaxNode): boolean {
  if (NEVER_TYPED.test(node.text)) return true;
  const callee = CALL_OF_ONE.exec(node.text)?.[1];
  if (!callee) return false;
  const source = ancestors(node).at(-1)?.text ?? '';
  const heads = [`function ${callee}(`, `${callee} = (`];
  const takesNever = (head: string): boolean => {
    const at = source.indexOf(head);
    return at >= 0 && /^\s*[\w$]+: never\b/.test(source.slice(at + head.length, at + 200));
  };
  return WELL_KNOWN.test(callee) || heads.some(takesNever);
}

/** A statement that handles a value of the type `never`, or that only leaves once one was handled. */
export function cannotRun(node: SyntaxNode): boolean {
  if (!/^((expression|return|throw)_statement|lexical_declaration)$/.test(node.type)) return false;
  if (saysNever(node)) return true;
  if (!ONLY_LEAVES.test(node.text)) return false;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const parameters = fieldText(enclosingFunction(node), 'parameters');
  return (!!previous && cannotRun(previous)) || /^\(\s*[\w$]+: never\b/.test(parameters);
}

export const COVERAGE_FILES =
  /(^|\/)(package\.json|\.(nyc|c8)rc(\.json)?|(jest|vitest|vite|nyc)\.config\.\w+)$/;

/** Settings are often code, so only the lists that are written out are read. */
export function readCoverageSettings(name: string, file: SourceFile | null): CoverageSettings {
  const keyOf = (pair: SyntaxNode): string => fieldText(pair, 'key').replace(/['"]/g, '');
  const pairs = descendants(file?.root, 'pair');
  const listAt = (key: string, isOwn: (pair: SyntaxNode) => boolean = () => true): string[] =>
    pairs
      .filter((pair) => keyOf(pair) === key && isOwn(pair))
      .flatMap((pair) => field(pair, 'value')?.children ?? [])
      .flatMap((item) => stringValue(item)?.replace('<rootDir>', '') || []);
  const isOfCoverage = (pair: SyntaxNode): boolean =>
    /nyc|c8/.test(name) || ancestors(pair).some((it) => /^(coverage|nyc|c8)$/.test(keyOf(it)));
  const isListed = matchAny([
    ...listAt('exclude', isOfCoverage).filter((glob) => !glob.startsWith('!')),
    ...listAt('collectCoverageFrom').flatMap((glob) => /^!(.+)/.exec(glob)?.[1] ?? []),
  ]);
  const patterns = listAt('coveragePathIgnorePatterns').flatMap(
    (it) => orUndefined(() => RegExp(it)) ?? [],
  );
  return {
    lines: [],
    omits: (path) => isListed(path) || patterns.some((it) => it.test(`/${path}`)),
  };
}
