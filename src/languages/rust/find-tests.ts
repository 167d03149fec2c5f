import { field, type SyntaxNode } from '../../syntax/nodes.js';
import type { SourceFile } from '../../syntax/parse.js';
import type { FoundTest, FoundTests } from '../../syntax/test-outline.js';

const PLAIN_TEST = /^(\w+::)*test(\(|$)/;
/** These generate tests under other names, or only on some targets. */
const OTHER_TEST =
  /^(\w+::)*(rstest|test_case|test_matrix|quickcheck|\w+_test)\b|^cfg_attr\(.*[,:]test\b/;

interface Surroundings {
  readonly suites: readonly string[];
  readonly isConditional: boolean;
}

/** Tests that a macro such as `proptest!` declares are not found. */
export function findRustTests({ root }: SourceFile): FoundTests {
  return { tests: testsIn(root, { suites: [], isConditional: false }), hasSharedSkip: false };
}

/** What is between the brackets, without spaces. */
const contentOf = (attribute: SyntaxNode): string =>
  attribute.children[0]?.text.replace(/\s/g, '') ?? '';

const isCondition = (content: string): boolean => /^cfg\((?!test\)$)/.test(content);

function testsIn(parent: SyntaxNode, around: Surroundings): FoundTest[] {
  const inner = parent.children.filter(({ type }) => type === 'inner_attribute_item');
  const isAllConditional = around.isConditional || inner.map(contentOf).some(isCondition);
  let pending: SyntaxNode[] = [];
  return parent.children.flatMap((node) => {
    if (node.type === 'attribute_item') {
      pending.push(node);
      return [];
    }
    const attributes = pending;
    pending = [];
    const contents = attributes.map(contentOf);
    const has = (pattern: RegExp): boolean => contents.some((content) => pattern.test(content));
    const name = field(node, 'name')?.text ?? '';
    const isConditional = isAllConditional || contents.some(isCondition);

    if (node.type === 'function_item' && (has(PLAIN_TEST) || has(OTHER_TEST))) {
      const hasParameters = field(node, 'parameters')?.children.length !== 0;
      return {
        name,
        suites: around.suites,
        isConditional: isConditional || has(OTHER_TEST) || hasParameters,
        node,
        attributes,
        callback: node,
        skipConditions: has(/^(cfg_attr\(.*,)?ignore\b|^test_with::/) ? [] : null,
        expectsFailure: has(/\bshould_panic\b|=>panics/),
      };
    }
    const isModule = node.type === 'mod_item';
    return testsIn(node, {
      suites: isModule ? [...around.suites, name] : around.suites,
      isConditional: isConditional || !(isModule || parent.type === 'mod_item'),
    });
  });
}
