import type { SyntaxNode } from '../../syntax/nodes.js';
import type { SourceFile } from '../../syntax/parse.js';
import type { Instrumentation } from '../../syntax/rules.js';
import { insertAt, type TextEdit, wrapIn } from '../../syntax/text-edits.js';
import { COUNT, COUNT_BRANCH, MOST_SWITCHES, MOST_TESTS } from '../shared/counters.js';

const runtime = (trace: string): string => `def ${COUNT_BRANCH}(counter, wanted, value):
    try:
        if (not value) == (not wanted):
            ${COUNT}(counter)
    except Exception:
        pass
    return value
def ${COUNT}(counter, only=None, seen={}, switches={}, os=__import__("os"), len=__import__("builtins").len):
    try:
        test = os.environ.get("PYTEST_CURRENT_TEST") or os.environ.get("COUNTERCHECK_TEST") or "\\t"
        tests = seen.setdefault(counter, {})
        if only is None and (test in tests or len(tests) > ${MOST_TESTS}):
            return
        places = [test]
        if "\\t" not in test:
            place, _, phase = test.rpartition(" ")
            # What a fixture makes may serve later tests too.
            places = [place.replace("::", "\\t", 1)] + (["\\t"] if phase != "(call)" else [])
        if only is not None:
            if places[-1] not in only:
                return False
            switches[counter] = switches.get(counter, 0) + 1
            if test in tests:
                return switches[counter] <= ${MOST_SWITCHES}
        tests[test] = None
        if len(tests) > ${MOST_TESTS}:
            places = ["\\t"]
        posix = __import__("posix")
        trace = posix.open(${trace}, posix.O_WRONLY | posix.O_APPEND)
        posix.write(trace, "".join("%d\\t%s\\n" % (counter, each.replace("\\n", " ")) for each in places).encode("utf-8", "replace"))
        posix.close(trace)
        return only is not None
    except Exception:
        pass
`;

const count = (args: string | number): string => `${COUNT}(${args})`;

/** Runs `code` as the file loads. The docstring and `__future__` imports must stay before it. */
function onLoad({ root, source }: SourceFile, code: string): TextEdit[] {
  const isPreamble = (node: SyntaxNode, at: number): boolean =>
    node.type === 'future_import_statement' || (at === 0 && node.children[0]?.type === 'string');
  const first = root.children.find((node, at) => !isPreamble(node, at));
  const start = first ? source.lastIndexOf('\n', first.start) + 1 : source.length;
  return [insertAt(start, `${code}\n`)];
}

export const pythonInstrumentation: Instrumentation = {
  count,
  beforeExpression: (call, node) => wrapIn(node, `(${call} or (`, '))'),
  countBranch: (counter, wanted, node) =>
    wrapIn(node, `${COUNT_BRANCH}(${counter}, ${Number(wanted)}, (`, '))'),
  addRuntime: (file, trace, loadCounter) => ({
    edits: onLoad(file, runtime(trace) + count(loadCounter)),
    files: [],
  }),
  failOnLoad: (file) => onLoad(file, 'raise RuntimeError("loaded")'),
  addSwitch({ node, text, isStatement, args, source }) {
    if (!isStatement) return wrapIn(node, `((${text}) if ${count(args)} else (`, '))');
    const indent = source.slice(source.lastIndexOf('\n', node.start) + 1, node.start);
    return /\S/.test(indent) ? null : wrapIn(node, `if ${count(args)}: ${text}\n${indent}else: `);
  },
  knowsFileUnder: ['pytest'],
};
