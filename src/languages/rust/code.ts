import { posix } from 'node:path';
import { rootNameOf } from '../../syntax/assertions.js';
import { ancestors, descendants, field, nameOf, type SyntaxNode } from '../../syntax/nodes.js';
import type {
  FoundTest,
  FoundTests,
  SourceFile,
  SyntaxRules,
  TestCode,
} from '../../syntax/rules.js';
import { insertAt, wrapIn } from '../../syntax/text-edits.js';
import { COUNT, COUNT_BRANCH, IS_ON } from '../shared/counters.js';
import { rustInlineTests } from './inline-tests.js';
import { rustMutation } from './mutation.js';
import { rustNewNames } from './new-names.js';
import { attributesOf, isTestItem, rustStatements } from './statements.js';

const PLAIN_TEST = /^(\w+::)*test(\(|$)/;
/** These generate tests under other names, or only on some targets. */
const OTHER_TEST =
  /^(\w+::)*(rstest|test_case|test_matrix|quickcheck|\w+_test)\b|^cfg_attr\(.*[,:]test\b/;

interface Enclosure {
  readonly suites: readonly string[];
  /** Something other than its `switches` makes it conditional. */
  readonly isConditional: boolean;
  readonly switches: readonly string[];
}

/** Tests that a macro such as `proptest!` declares are not found. */
export function findRustTests({ root }: SourceFile): FoundTests {
  return {
    tests: testsIn(root, { suites: [], isConditional: false, switches: [] }),
    hasSharedSkip: false,
  };
}

/** What is between the brackets, without spaces. */
const contentOf = (attribute: SyntaxNode): string =>
  attribute.children[0]?.text.replace(/\s/g, '') ?? '';

const isCondition = (content: string): boolean => /^cfg\((?!test\)$)/.test(content);

/** A condition on nothing but features being on, or one that never holds. */
const isSwitch = (content: string): boolean =>
  /^cfg(feature="[^"]*"|any|all|test|false|[(),])+$/i.test(content);

function testsIn(parent: SyntaxNode, around: Enclosure): FoundTest[] {
  const inner = parent.children.filter(({ type }) => type === 'inner_attribute_item');
  return parent.children.flatMap((node) => {
    const attributes = /^(function|mod)_item$/.test(node.type) ? attributesOf(node) : [];
    const contents = attributes.map(contentOf);
    const has = (pattern: RegExp): boolean => contents.some((content) => pattern.test(content));
    const name = nameOf(node);
    const own = [...inner.map(contentOf), ...contents].filter(isCondition);
    const switches = [...around.switches, ...own];
    const isConditional = around.isConditional || !own.every(isSwitch);

    if (node.type === 'function_item' && (has(PLAIN_TEST) || has(OTHER_TEST))) {
      const hasParameters = field(node, 'parameters')?.children.length !== 0;
      const isUnsure = isConditional || has(OTHER_TEST) || hasParameters;
      return {
        name,
        suites: around.suites,
        isConditional: isUnsure || switches.length > 0,
        switches: isUnsure ? [] : switches,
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
      switches,
    });
  });
}

// Each test has a thread of its own, which bears its name.
const runtime = (trace: string): string => `
#[allow(warnings, clippy::all)]
fn ${COUNT_BRANCH}(counter: usize, wanted: u8, value: bool) -> bool {
    if value == (wanted == 1) {
        ${COUNT}(counter);
    }
    value
}

#[allow(warnings, clippy::all)]
fn ${IS_ON}(counter: usize) -> bool {
    extern crate std;
    std::thread_local!(static ON: std::vec::Vec<usize> = {
        let trace = std::fs::read_to_string(${trace}).unwrap_or_default();
        let head = trace.lines().next().filter(|line| line.starts_with("on "));
        head.unwrap_or("").split(' ').filter_map(|word| word.parse().ok()).collect()
    });
    let is_on = ON.try_with(|on| on.contains(&counter)).unwrap_or(false);
    if is_on {
        ${COUNT}(counter);
    }
    is_on
}

#[allow(warnings, clippy::all)]
fn ${COUNT}(counter: usize) {
    extern crate std;
    std::thread_local!(static SEEN: std::cell::RefCell<std::vec::Vec<bool>> = std::cell::RefCell::new(std::vec::Vec::new()));
    let _ = SEEN.try_with(|seen| {
        let mut seen = seen.borrow_mut();
        if seen.len() <= counter {
            seen.resize(counter + 1, false);
        }
        if !std::mem::replace(&mut seen[counter], true) {
            let line = std::format!("{}\\t\\t{}\\n", counter, std::thread::current().name().unwrap_or(""));
            let trace = std::fs::OpenOptions::new().append(true).open(${trace});
            let _ = trace.and_then(|mut trace| std::io::Write::write_all(&mut trace, line.as_bytes()));
        }
    });
}
`;

/** The way from the module of `node` up to the top of its file, where the runtime is. */
function pathFrom(node: SyntaxNode): string {
  return 'super::'.repeat(ancestors(node).filter(({ type }) => type === 'mod_item').length);
}

const HARMLESS_MACROS = /^(print(ln)?|eprintln|dbg|vec|format)$/;

function importsOf(node: SyntaxNode, path: string): (string | undefined)[] {
  const isModule = node.type === 'mod_item' && !field(node, 'body');
  const isInclude = field(node, 'macro')?.text === 'include';
  if (!(isModule || isInclude) || [node, ...ancestors(node)].some(isTestItem)) return [];
  const texts = isModule ? attributesOf(node).map(({ text }) => text) : [node.text];
  const named = /(?:path\s*=|include!\s*\()\s*"([^"]+)"/.exec(texts.join())?.[1];
  const name = named ?? field(node, 'name')?.text;
  return name ? [`./${name}`, `./${posix.basename(path, '.rs')}/${name}`] : [];
}

/** Names are not followed here, so a test is taken to call each function whose name it holds. */
function codeOf(callback: SyntaxNode, file: SourceFile): SyntaxNode[] {
  const functions = descendants(file.root, 'function_item');
  const reached = new Set([callback]);
  for (const each of reached) {
    const words = new Set(each.text.match(/\w+/g));
    for (const other of functions) {
      if (words.has(nameOf(other))) reached.add(other);
    }
  }
  return [...reached].flatMap((each) => descendants(each));
}

function mayAssert({ nodes, calls, file, isTestModule }: TestCode): boolean {
  const importsHelpers = descendants(file.root, 'use_declaration', 'mod_item').some(
    (item) => !field(item, 'body') && item.text.match(/\w+/g)?.some(isTestModule),
  );
  const mayFail = (call: SyntaxNode): boolean =>
    call.type === 'macro_invocation' ? !HARMLESS_MACROS.test(rootNameOf(call)) : importsHelpers;
  return nodes.some(({ type }) => type === 'try_expression') || calls.some(mayFail);
}

export const rustCode: SyntaxRules = {
  name: 'rust',
  grammars: [{ files: /\.rs$/, name: 'rust' }],
  statements: rustStatements,
  names: {
    importsOf,
  },
  exports: {
    lists: () => /(?<=^\s*pub )(use [^;]*|[a-z ]+ \w+)/gm,
    // Another crate can use any `impl` of a trait, and any method of a public one.
    isPublic: (_, node, { path }) =>
      !/(^|\/)(main\.rs$|bin\/)/.test(path) &&
      (/^(pub\s|impl\b[^{]*\bfor\b|impl\b[^]*\bpub fn)/.test(node.text) ||
        /^(pub trait|impl\b[^{]*\bfor)\b/.test(node.parent?.parent?.text ?? '')),
    libraryRoot: 'src/lib.rs',
  },
  tests: {
    find: findRustTests,
    codeOf,
    mayAssert,
    failureAt: () => 'assert!(false)',
    missingCode: null,
    newNames: rustNewNames,
  },
  mutation: rustMutation,
  instrumentation: {
    count: (counter, node) => `${pathFrom(node)}${COUNT}(${counter})`,
    beforeExpression: null,
    countBranch: (counter, wanted, node) =>
      wrapIn(node, `${pathFrom(node)}${COUNT_BRANCH}(${counter}, ${Number(wanted)}, `, ')'),
    addRuntime: ({ source }, trace) => ({
      edits: [insertAt(source.length, `\n${runtime(trace)}\n`)],
      files: [],
    }),
    failOnLoad: null,
    addSwitch: null,
    switches: {
      isOn: (counter, node) => `${pathFrom(node)}${IS_ON}(${counter})`,
      add: ({ node, text }, _, isOn) =>
        node.type === 'expression_statement'
          ? wrapIn(node, `if ${isOn} { ${text} } else { `, ' }')
          : wrapIn(node, `(if ${isOn} { ${text} } else { `, ' })'),
    },
    knowsFileUnder: [],
  },
  inlineTests: rustInlineTests,
};
