import { posix } from 'node:path';
import { isParameter, rootNameOf } from '../../syntax/assertions.js';
import {
  definedByAssignment,
  definedByDeclaration,
  definedByVariable,
  type Definition,
  guardsOf,
} from '../../syntax/names.js';
import {
  ancestors,
  argumentsOf,
  descendants,
  field,
  fieldText,
  nameOf,
  stringValue,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type {
  FoundTest,
  FoundTests,
  Placement,
  SourceFile,
  SyntaxRules,
} from '../../syntax/rules.js';
import { wrapIn } from '../../syntax/text-edits.js';
import { COUNT, COUNT_BRANCH, IS_ON } from '../shared/counters.js';
import { addGoSwitch, goMutation } from './mutation.js';
import { goNewNames } from './new-names.js';

const TEST = /^(Test|Fuzz|Example)(?!\p{Ll})/u;
const PLATFORMS =
  'aix|android|darwin|dragonfly|(free|net|open)bsd|hurd|illumos|ios|js|linux|plan9|solaris|wasip1|windows|zos|386|amd64|arm|arm64|loong64|mips(64)?(le)?|ppc64(le)?|riscv64|s390x|wasm';
/** A file whose name ends in a system or an architecture is compiled only there. */
const PLATFORM = new RegExp(String.raw`[^/]_(${PLATFORMS})_test\.go$`);
/** A build condition with one of these is not just a tag that the project has left off. */
const TOOLCHAIN_TAG = new RegExp(
  String.raw`!|\b(${PLATFORMS}|unix|cgo|gc|gccgo|race|go1|goexperiment)\b`,
);

/** Subtests are left out, and a skip in one counts as a skip in its parent. */
export function findGoTests({ path, root }: SourceFile): FoundTests {
  if (!path.endsWith('_test.go')) return { tests: [], hasSharedSkip: false };
  const declarations = root.children.filter(isTest);
  const main = declarations.find(isMain);
  const tags = root.tokens.flatMap(
    ({ text }) => /^\/\/(?:go:build| ?\+build) (.*)/.exec(text)?.[1] ?? [],
  );
  const isFileConditional =
    PLATFORM.test(path) ||
    tags.some((tag) => TOOLCHAIN_TAG.test(tag)) ||
    descendants(main, 'if_statement').some(({ text }) =>
      /\breturn\b|Exit\(0\)|\.Run\(\)/.test(text),
    );

  const tests = declarations.map((node): FoundTest => {
    const skips = skipsIn(node);
    return {
      name: nameOf(node),
      suites: [],
      isConditional: isFileConditional || node === main || tags.length > 0,
      switches: isFileConditional || node === main ? [] : tags,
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

/** A panic would end the package's other tests too. */
function failureAt(node: SyntaxNode): string | null {
  const parameters = ancestors(node).map((outer) => fieldText(outer, 'parameters'));
  const context = /(\w+) \*?testing\.TB?\b/.exec(parameters.join())?.[1];
  return context && context !== '_' ? `${context}.Fail()` : null;
}

function isMain(node: SyntaxNode): boolean {
  return nameOf(node) === 'TestMain' && !/\bT\s*\)/.test(fieldText(node, 'parameters'));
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

/** A counter must walk the stack to find the test, which is too slow for every turn of a hot loop. */
const MOST_STACK_WALKS = 20_000;

const runtime = (trace: string): string => `
import (
	ccos "os"
	ccruntime "runtime"
	ccstrconv "strconv"
	ccstrings "strings"
	ccsync "sync"
	ccatomic "sync/atomic"
)

var _countercheckWalks, _countercheckSeen ccsync.Map
var _countercheckOn = func() map[int]bool {
	on := map[int]bool{}
	trace, _ := ccos.ReadFile(${trace})
	if head := ccstrings.SplitN(string(trace), "\\n", 2)[0]; ccstrings.HasPrefix(head, "on ") {
		for _, word := range ccstrings.Fields(head)[1:] {
			counter, _ := ccstrconv.Atoi(word)
			on[counter] = true
		}
	}
	return on
}()

func ${IS_ON}(counter int) bool {
	if _countercheckOn[counter] {
		${COUNT}(counter)
	}
	return _countercheckOn[counter]
}

func ${COUNT_BRANCH}(counter, wanted int, value bool) bool {
	if value == (wanted == 1) {
		${COUNT}(counter)
	}
	return value
}

func ${COUNT}(counter int) {
	count, isKnown := _countercheckWalks.Load(counter)
	if !isKnown {
		count, _ = _countercheckWalks.LoadOrStore(counter, &[]int64{0}[0])
	}
	walks, where := ccatomic.AddInt64(count.(*int64), 1), "\\t"
	if walks > ${MOST_STACK_WALKS} {
		return
	}
	var stack [128]uintptr
	frames := ccruntime.CallersFrames(stack[:ccruntime.Callers(2, stack[:])])
	for more := walks < ${MOST_STACK_WALKS}; more; {
		var frame ccruntime.Frame
		frame, more = frames.Next()
		for _, name := range ccstrings.Split(frame.Function[ccstrings.LastIndex(frame.Function, "/")+1:], ".") {
			isTest := ccstrings.HasPrefix(name, "Test") || ccstrings.HasPrefix(name, "Example") || ccstrings.HasPrefix(name, "Fuzz")
			if isTest && name != "TestMain" && ccstrings.HasSuffix(frame.File, "_test.go") {
				where = "\\t" + name
			}
		}
	}
	line := ccstrconv.Itoa(counter) + "\\t" + where + "\\n"
	if _, isOld := _countercheckSeen.LoadOrStore(line, true); !isOld {
		if trace, err := ccos.OpenFile(${trace}, ccos.O_WRONLY|ccos.O_APPEND, 0); err == nil {
			trace.WriteString(line)
			trace.Close()
		}
	}
}
`;

const LEFT_OUT = /^(package_clause|(import|type)_declaration|empty_statement)$/;

function placementOf(node: SyntaxNode): Placement | null {
  const parent = node.parent?.type;
  if (node.type === 'block' || node.type === 'statement_list') return null;
  if (parent === 'source_file' || node.type === 'const_declaration') return { kind: 'none' };
  if (parent === 'statement_list' || parent === 'block') return { kind: 'before', at: node.start };
  const isElseIf = parent === 'if_statement' && node.field === 'alternative';
  return isElseIf ? { kind: 'block', around: node } : null;
}

function isDeclaration(node: SyntaxNode): boolean {
  if (node.type !== 'var_declaration') return /^(function|method)_declaration$/.test(node.type);
  const givesValue = (spec: SyntaxNode): boolean =>
    field(spec, 'value') !== undefined && field(spec, 'name')?.text !== '_';
  return !descendants(node, 'var_spec').some(givesValue);
}

const definedByImport = (node: SyntaxNode): Definition[] => {
  const module = stringValue(field(node, 'path')) ?? '';
  const name =
    nameOf(node) ||
    module
      .replace(/[./]v\d+$/, '')
      .split('/')
      .pop();
  return [{ name: name ?? '', module, path: [] }];
};

/** A file's build constraint, and the system and the processor that end its name. */
function builtWhen({ parent, tokens }: SyntaxNode, { path }: SourceFile): string[] {
  if (parent) return [];
  const constraints = tokens.flatMap(({ text }) => /^\/\/go:build (.*)/.exec(text)?.[1] ?? []);
  const stem = posix.basename(path, '.go');
  const isNamed = PLATFORM.test(`${stem}_test.go`);
  const conditions = [...constraints, ...(isNamed ? stem.split('_').slice(1).slice(-2) : [])];
  // `js` is the system of WebAssembly in a browser.
  return conditions.map((condition) => condition.replace(/\bjs\b/g, 'wasm'));
}

export const goCode: SyntaxRules = {
  name: 'go',
  grammars: [{ files: /\.go$/, name: 'go' }],
  statements: {
    isLeftOut: (node) => LEFT_OUT.test(node.type),
    placementOf,
    isDeclaration,
    cannotRun: ({ type, text }) =>
      type === 'expression_statement' &&
      /^panic\((\w+\.\w+\()?"[^"]*(unreachable|not reached)/i.test(text),
    platforms: { question: /\bruntime\.GO(OS|ARCH)\b/, builtWhen },
  },
  names: {
    definers: {
      import_spec: definedByImport,
      var_spec: definedByVariable,
      const_spec: definedByVariable,
      short_var_declaration: definedByAssignment,
      function_declaration: definedByDeclaration,
    },
    importsOf: (node) => (node.type === 'import_spec' ? [stringValue(field(node, 'path'))] : []),
  },
  exports: {
    isPublic: (name, _, { source }) => /^\p{Lu}/u.test(name) && !/^package main\b/m.test(source),
  },
  tests: {
    find: findGoTests,
    // A helper cannot fail a test without being handed its `*testing.T`.
    mayAssert: ({ calls }) =>
      calls.some((call) =>
        [rootNameOf(call), ...argumentsOf(call).map(({ text }) => text)].some((name) =>
          isParameter(call, name),
        ),
      ),
    failureAt,
    missingCode: null,
    newNames: goNewNames,
  },
  mutation: goMutation,
  instrumentation: {
    count: (counter) => `${COUNT}(${counter})`,
    beforeExpression: null,
    countBranch: (counter, wanted, node) =>
      wrapIn(node, `${COUNT_BRANCH}(${counter}, ${Number(wanted)}, (`, '))'),
    // Imports must come first in a file, so the runtime has a file of its own in each package.
    addRuntime({ path, root }, trace) {
      const clause = root.children.find(({ type }) => type === 'package_clause')?.text ?? '';
      const own = posix.join(posix.dirname(path), 'countercheck_counters.go');
      return { edits: [], files: [[own, `${clause}\n${runtime(trace)}`]] };
    },
    failOnLoad: null,
    addSwitch: null,
    switches: { isOn: (counter) => `${IS_ON}(${counter})`, add: addGoSwitch },
    knowsFileUnder: [],
  },
  inlineTests: null,
};
