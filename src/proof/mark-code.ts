// The code that marks call, in each language. It is written into the copy's source, so that it goes
// through any compiler and runs under any runner. It needs nothing from the project, and never throws.
//
// It appends one line to the trace for each mark and test: the mark's number, the test's file and the
// test's name, with tabs between them. What it cannot tell, it leaves empty, which stands for any.
// Past MOST_TESTS tests for one mark, it writes one such line and stops.
//
// In JavaScript and Python, a mark can be given the places of some tests. It then does nothing in other
// tests, and says whether one of those is running. A probe passes on a value, and leaves its mark if the
// value is true where 1 is wanted, or false where 0 is.
import type { Language } from '../syntax/parse.js';

const MOST_TESTS = 300;
/** Go must walk its stack to find the test, which is too slow for every turn of a hot loop. */
const MOST_STACK_WALKS = 20_000;
/** A bug that is switched on this often is switched off, so that an endless loop spoils no other's run. */
const MOST_SWITCHES = 100_000;

export const MARK_FUNCTION = '_countercheck_mark_';
export const PROBE_FUNCTION = '_countercheck_probe_';

const javascript = (trace: string): string => `
function ${PROBE_FUNCTION}(mark, wanted, value) {
  if (!value === !wanted) ${MARK_FUNCTION}(mark);
  return value;
}
function ${MARK_FUNCTION}(mark, places) {
  try {
    var world = globalThis, process = world.process, state = ${MARK_FUNCTION}.state;
    if (!state) {
      var fs = process.getBuiltinModule ? process.getBuiltinModule('fs') : module['require']('fs');
      var circus = Object.getOwnPropertySymbols(world).find(function (key) { return /JEST_STATE/.test(String(key)); });
      state = ${MARK_FUNCTION}.state = { append: fs.appendFileSync, circus: circus, seen: [], switches: [] };
    }
    var jest = world[Symbol.for('$$jest-matchers-object')], vitest = world.__vitest_worker__, file = '', test;
    if (vitest) {
      file = vitest.filepath;
      test = vitest.current && vitest.current.type === 'test' && vitest.current;
    } else if (jest) {
      file = jest.state.testPath;
      test = state.circus && world[state.circus].currentlyRunningTest;
    } else if (process.env.NODE_TEST_CONTEXT) file = process.argv[1];
    var where = file ? file + '\\t' + (test && !test.concurrent ? test.name : '') : process.env.COUNTERCHECK_TEST || '\\t';
    if (places) {
      where = where.replace(/\\n/g, ' ');
      if (!places.some(function (place) { return where.slice(-place.length) === place; })) return false;
      if ((state.switches[mark] = (state.switches[mark] || 0) + 1) > ${MOST_SWITCHES}) return false;
    }
    var seen = state.seen[mark] || (state.seen[mark] = new Set());
    if (seen.has(where) || seen.size > ${MOST_TESTS}) return !!places;
    if (seen.add(where).size > ${MOST_TESTS}) where = '\\t';
    state.append(${trace}, mark + '\\t' + where.replace(/\\n/g, ' ') + '\\n');
    return !!places;
  } catch (error) {}
}
`;

const python = (trace: string): string => `def ${PROBE_FUNCTION}(mark, wanted, value):
    try:
        if (not value) == (not wanted):
            ${MARK_FUNCTION}(mark)
    except Exception:
        pass
    return value
def ${MARK_FUNCTION}(mark, only=None, seen={}, switches={}, os=__import__("os"), len=__import__("builtins").len):
    try:
        test = os.environ.get("PYTEST_CURRENT_TEST") or os.environ.get("COUNTERCHECK_TEST") or "\\t"
        tests = seen.setdefault(mark, {})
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
            switches[mark] = switches.get(mark, 0) + 1
            if test in tests:
                return switches[mark] <= ${MOST_SWITCHES}
        tests[test] = None
        if len(tests) > ${MOST_TESTS}:
            places = ["\\t"]
        posix = __import__("posix")
        trace = posix.open(${trace}, posix.O_WRONLY | posix.O_APPEND)
        posix.write(trace, "".join("%d\\t%s\\n" % (mark, each.replace("\\n", " ")) for each in places).encode("utf-8", "replace"))
        posix.close(trace)
        return only is not None
    except Exception:
        pass
`;

const go = (trace: string): string => `
import (
	ccos "os"
	ccruntime "runtime"
	ccstrconv "strconv"
	ccstrings "strings"
	ccsync "sync"
	ccatomic "sync/atomic"
)

var _countercheckWalks, _countercheckSeen ccsync.Map

func ${PROBE_FUNCTION}(mark, wanted int, value bool) bool {
	if value == (wanted == 1) {
		${MARK_FUNCTION}(mark)
	}
	return value
}

func ${MARK_FUNCTION}(mark int) {
	count, isKnown := _countercheckWalks.Load(mark)
	if !isKnown {
		count, _ = _countercheckWalks.LoadOrStore(mark, &[]int64{0}[0])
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
	line := ccstrconv.Itoa(mark) + "\\t" + where + "\\n"
	if _, isOld := _countercheckSeen.LoadOrStore(line, true); !isOld {
		if trace, err := ccos.OpenFile(${trace}, ccos.O_WRONLY|ccos.O_APPEND, 0); err == nil {
			trace.WriteString(line)
			trace.Close()
		}
	}
}
`;

// Each test has a thread of its own, which bears its name.
const rust = (trace: string): string => `
#[allow(warnings, clippy::all)]
fn ${PROBE_FUNCTION}(mark: usize, wanted: u8, value: bool) -> bool {
    if value == (wanted == 1) {
        ${MARK_FUNCTION}(mark);
    }
    value
}

#[allow(warnings, clippy::all)]
fn ${MARK_FUNCTION}(mark: usize) {
    extern crate std;
    std::thread_local!(static SEEN: std::cell::RefCell<std::vec::Vec<bool>> = std::cell::RefCell::new(std::vec::Vec::new()));
    let _ = SEEN.try_with(|seen| {
        let mut seen = seen.borrow_mut();
        if seen.len() <= mark {
            seen.resize(mark + 1, false);
        }
        if !std::mem::replace(&mut seen[mark], true) {
            let line = std::format!("{}\\t\\t{}\\n", mark, std::thread::current().name().unwrap_or(""));
            let trace = std::fs::OpenOptions::new().append(true).open(${trace});
            let _ = trace.and_then(|mut trace| std::io::Write::write_all(&mut trace, line.as_bytes()));
        }
    });
}
`;

export function markCode(language: Language, traceFile: string): string {
  return { javascript, python, go, rust }[language](JSON.stringify(traceFile));
}
