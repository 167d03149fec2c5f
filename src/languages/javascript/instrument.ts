import type { SourceFile } from '../../syntax/parse.js';
import type { Instrumentation } from '../../syntax/rules.js';
import { insertAt, type TextEdit, wrapIn } from '../../syntax/text-edits.js';
import { COUNT, COUNT_BRANCH, MOST_SWITCHES, MOST_TESTS } from '../shared/counters.js';

const runtime = (trace: string): string => `
function ${COUNT_BRANCH}(counter, wanted, value) {
  if (!value === !wanted) ${COUNT}(counter);
  return value;
}
function ${COUNT}(counter, places) {
  try {
    var world = globalThis, process = world.process, state = ${COUNT}.state;
    if (!state) {
      var fs = process.getBuiltinModule ? process.getBuiltinModule('fs') : module['require']('fs');
      var circus = Object.getOwnPropertySymbols(world).find(function (key) { return /JEST_STATE/.test(String(key)); });
      state = ${COUNT}.state = { append: fs.appendFileSync, circus: circus, seen: [], switches: [] };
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
      if ((state.switches[counter] = (state.switches[counter] || 0) + 1) > ${MOST_SWITCHES}) return false;
    }
    var seen = state.seen[counter] || (state.seen[counter] = new Set());
    if (seen.has(where) || seen.size > ${MOST_TESTS}) return !!places;
    if (seen.add(where).size > ${MOST_TESTS}) where = '\\t';
    state.append(${trace}, counter + '\\t' + where.replace(/\\n/g, ' ') + '\\n');
    return !!places;
  } catch (error) {}
}
`;

// A function may be sent as text to a browser or a worker, where the runtime is not.
const count = (args: string | number): string =>
  `typeof ${COUNT} === 'function' && ${COUNT}(${args})`;
const SAFE_BRANCH = `(typeof ${COUNT_BRANCH} === 'function' ? ${COUNT_BRANCH} : function () { return arguments[2]; })`;

/** Runs `code` as the file loads, and keeps linters and type checkers out of the file. */
function onLoad({ source }: SourceFile, code: string): TextEdit[] {
  const top = /^#!.*\n/.exec(source)?.[0].length ?? 0;
  return [
    insertAt(top, '// @ts-nocheck\n/* eslint-disable */\n'),
    insertAt(source.length, `\n;${code}\n`),
  ];
}

export const javascriptInstrumentation: Instrumentation = {
  count,
  beforeExpression: (call, node) => wrapIn(node, `(${call}, `, ')'),
  countBranch: (counter, wanted, node) =>
    wrapIn(node, `${SAFE_BRANCH}(${counter}, ${Number(wanted)}, (`, '))'),
  addRuntime: (file, trace, loadCounter) => ({
    edits: onLoad(file, `${count(loadCounter)};${runtime(trace)}`),
    files: [],
  }),
  failOnLoad: (file) => onLoad(file, 'throw new Error("loaded");'),
  addSwitch: ({ node, text, isStatement, args }) =>
    isStatement
      ? wrapIn(node, `if (${count(args)}) { ${text} } else `)
      : wrapIn(node, `(${count(args)} ? (${text}) : (`, '))'),
  knowsFileUnder: ['jest', 'vitest', 'node:test'],
};
