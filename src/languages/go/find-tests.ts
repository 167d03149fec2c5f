import { guardsOf } from '../../syntax/names.js';
import { descendants, field, type SyntaxNode } from '../../syntax/nodes.js';
import type { SourceFile } from '../../syntax/parse.js';
import type { FoundTest, FoundTests } from '../../syntax/test-outline.js';

const TEST = /^(Test|Fuzz|Example)(?!\p{Ll})/u;
/** A file whose name ends in a system or an architecture is compiled only there. */
const PLATFORM =
  /[^/]_(aix|android|darwin|dragonfly|(free|net|open)bsd|hurd|illumos|ios|js|linux|plan9|solaris|wasip1|windows|zos|386|amd64|arm|arm64|loong64|mips(64)?(le)?|ppc64(le)?|riscv64|s390x|wasm)_test\.go$/;

/** Subtests are left out, and a skip in one counts as a skip in its parent. */
export function findGoTests({ path, root }: SourceFile): FoundTests {
  if (!path.endsWith('_test.go')) return { tests: [], hasSharedSkip: false };
  const declarations = root.children.filter(isTest);
  const main = declarations.find(isMain);
  const isFileConditional =
    PLATFORM.test(path) ||
    root.tokens.some(({ text }) => /^\/\/(go:build| ?\+build) /.test(text)) ||
    descendants(main, 'if_statement').some(({ text }) =>
      /\breturn\b|Exit\(0\)|\.Run\(\)/.test(text),
    );

  const tests = declarations.map((node): FoundTest => {
    const skips = skipsIn(node);
    return {
      name: nameOf(node),
      suites: [],
      isConditional: isFileConditional || node === main,
      node,
      callback: node,
      skipConditions: skips.length > 0 ? skips.flatMap(guardsOf) : null,
      expectsFailure: false,
      isJudgedByRunner: !nameOf(node).startsWith('Test'),
    };
  });
  const others = root.children.filter((node) => !isTest(node));
  return { tests, hasSharedSkip: others.some((node) => skipsIn(node).length > 0) };
}

const nameOf = (node: SyntaxNode): string => field(node, 'name')?.text ?? '';

function isMain(node: SyntaxNode): boolean {
  return nameOf(node) === 'TestMain' && !/\bT\s*\)/.test(field(node, 'parameters')?.text ?? '');
}

function isTest(node: SyntaxNode): boolean {
  if (node.type !== 'function_declaration' || !TEST.test(nameOf(node))) return false;
  // An example with no expected output is compiled, but not run.
  return !nameOf(node).startsWith('Example') || /\/[/*]\s*(unordered )?output:/i.test(node.text);
}

function skipsIn(node: SyntaxNode): SyntaxNode[] {
  return descendants(node, 'field_identifier').filter(
    ({ text, parent }) => /^Skip(f|Now)?$/.test(text) && parent?.field === 'function',
  );
}
