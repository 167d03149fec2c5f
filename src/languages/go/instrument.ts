import { posix } from 'node:path';
import type { Instrumentation } from '../../syntax/rules.js';
import { wrapIn } from '../../syntax/text-edits.js';
import { COUNT, COUNT_BRANCH } from '../shared/counters.js';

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

export const goInstrumentation: Instrumentation = {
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
  knowsFileUnder: [],
};
