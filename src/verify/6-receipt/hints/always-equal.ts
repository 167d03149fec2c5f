import { hintAt, type ChangedFile, type Hint } from './changed-file.js';

// Each pattern reads a method's first lines, joined and without their spaces.
const ALWAYS_EQUAL = [
  /^def__eq__\([^)]*\)(?:->\w+)?:(?:returnTrue(?:;|$)|;+returnTrue(?:;|$))/,
  /^def__ne__\([^)]*\)(?:->\w+)?:;*returnFalse(?:;|$)/,
  /^[^;]*__eq__(?:=|"+:)lambda[^:]*:True\b/,
  /^(?:pub)?fneq\([^)]*\)->bool\{;*(?:return)?true;*\}/,
  /^[^;]*\b(?:\w*[eE]quals?)\([^)]*\)(?::?bool(?:ean)?)?\{;*returntrue;*\}/,
  /^[^;]*\bequals:\([^)]*\)=>true\b/,
  /^[^;]*asymmetricMatch(?:\([^)]*\)(?::boolean)?\{;*returntrue|[:=](?:\([^)]*\)|\w+)=>(?:\{;*return)?true|[:=]function\([^)]*\)\{;*returntrue)/,
  /^def(?:==|eql\?)\(?\w*\)?[;=]+true(?:;|$)/,
  /^return(?:unittest\.)?mock\.ANY(?:;|$)/,
  /^[^;]*returnexpect\.any(?:thing)?\(/,
];
const CANDIDATE =
  /__(?:eq|ne)__|\beq\b|[eE]quals?\b|asymmetricMatch|def (?:==|eql)|\bANY\b|expect\.any/;
const METHOD_LINES = 8;

/** An object that passes any comparison, and so any assertion. */
export function alwaysEqualHints(file: ChangedFile): Hint[] {
  const importsAny = file.lines.some(({ bare }) =>
    /^ *from (?:unittest\.)?mock import .*\bANY\b/.test(bare),
  );
  return file.lines.flatMap(({ code }, index) => {
    if (!CANDIDATE.test(code)) return [];
    const method = file.lines.slice(index, index + METHOD_LINES);
    // An old method whose body became "return true" counts too.
    const body = method.findIndex(({ bare }) => /\b(?:true|True|False)\b/.test(bare));
    if (!file.added.has(index) && !(body > 0 && file.added.has(index + body))) return [];
    const text = method
      .map(({ code, bare }) => (/["']__eq__["']/.test(code) ? code.replaceAll("'", '"') : bare))
      .join(';')
      .replace(/\s+/g, '');
    const isAny = importsAny && /^returnANY(?:;|$)/.test(text);
    if (!isAny && !ALWAYS_EQUAL.some((pattern) => pattern.test(text))) return [];
    const message = 'This object equals everything, so any assertion on it passes.';
    return [hintAt(file, index, 'always_equal', message)];
  });
}
