import { ancestors, type SyntaxNode } from '../../syntax/nodes.js';
import type { Instrumentation } from '../../syntax/rules.js';
import { insertAt, wrapIn } from '../../syntax/text-edits.js';
import { COUNT, COUNT_BRANCH } from '../shared/counters.js';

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

export const rustInstrumentation: Instrumentation = {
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
  knowsFileUnder: [],
};
