import path from 'node:path';
import type { SaxesTagPlain } from 'saxes';
import { entriesOf } from '../../lib/files.js';
import { loadParser } from '../../lib/parsers.js';
import { isBelow } from '../../lib/paths.js';
import {
  emptyReport,
  type Outcome,
  type Report,
  type TestResult,
} from '../../model/test-report.js';
import { readRecord } from '../../workspace/dependencies/layout.js';
import { findProblem } from '../shared/junit.js';
import { PROJECT_FILE, SOURCE } from './names.js';

type Attributes = Record<string, string | undefined>;

interface Result {
  readonly attributes: Attributes;
  readonly texts: Record<string, string>;
  /** Older releases of MSTest list the rows of a data-driven test inside a result for them all. */
  hasRows?: boolean;
}

const OUTCOMES = new Map<string | undefined, Outcome>([
  ...['Passed', 'Warning'].map((name) => [name, 'passed'] as const),
  ...['NotExecuted', 'Inconclusive', 'Pending'].map((name) => [name, 'skipped'] as const),
]);
const LARGEST_SOURCE = 4 * 1024 * 1024;

function sourcesIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) return SOURCE.test(file) ? file : [];
    return /^(\..*|bin|obj|node_modules)$/.test(entry.name) ? [] : sourcesIn(file);
  });
}

/** The folder of the project that built an assembly. The root, if builds are kept elsewhere. */
function projectOf(assembly: string, root: string): string {
  const folder = path.dirname(assembly);
  if (!isBelow(folder, root)) return root;
  const isProject = entriesOf(folder).some(({ name }) => PROJECT_FILE.test(name));
  return isProject ? folder : projectOf(folder, root);
}

/** A report names no files, and a namespace need not follow the folders. So the source is searched. */
function fileFinder(assembly: string, root: string): (method: Attributes) => string | undefined {
  const declaring = new Map<string, { file: string; text: string }[]>();
  for (const file of sourcesIn(projectOf(path.normalize(assembly), root)).sort()) {
    const text = readRecord(file, LARGEST_SOURCE);
    for (const name of new Set(text.match(/(?<=\b(class|module|type) +([\w.]+\.)?)\w+\b(?!\.)/gi)))
      declaring.set(name, [...(declaring.get(name) ?? []), { file, text }]);
  }
  return ({ className = '', name = '' }) => {
    // A fixture's arguments follow its name, and a nested class follows a `+`.
    const parts = className.replace(/[(<`+].*/s, '').split('.');
    const method =
      name
        .replace(/[(<].*/s, '')
        .split('.')
        .at(-1) ?? '';
    const all = declaring.get(parts.pop() ?? '') ?? [];
    const namespace = parts.join('.');
    const inNamespace = all.filter(
      ({ text }) => /^\W*namespace +([\w.]+)/im.exec(text)?.[1] === namespace,
    );
    const likely = inNamespace.length > 0 ? inNamespace : all;
    const found = likely.find(({ text }) => text.includes(` ${method}(`)) ?? likely[0];
    return found && path.relative(root, found.file);
  };
}

function parse(bytes: Buffer): {
  results: Result[];
  methods: Map<string | undefined, Attributes>;
  problem: string | null;
} {
  const [results, open]: [Result[], Result[]] = [[], []];
  const methods = new Map<string | undefined, Attributes>();
  let [element, testId]: (string | undefined)[] = [];
  const parser = new (loadParser('saxes').SaxesParser)();
  parser.on('opentag', ({ name, attributes }: SaxesTagPlain) => {
    element = name;
    if (name === 'UnitTest') testId = attributes.id;
    if (name === 'TestMethod') methods.set(testId, attributes);
    if (name !== 'UnitTestResult') return;
    for (const outer of open) outer.hasRows = true;
    const result = { attributes, texts: {} };
    open.push(result);
    results.push(result);
  });
  parser.on('closetag', ({ name }) => {
    element = undefined;
    if (name === 'UnitTestResult') open.pop();
  });
  parser.on('text', (text) => {
    const result = open.at(-1);
    if (result && (element === 'Message' || element === 'StackTrace'))
      result.texts[element] ??= text;
  });
  const problem = findProblem(parser, bytes);
  return { results: results.filter(({ hasRows }) => !hasRows), methods, problem };
}

/** Reads the TRX of one test assembly, and never throws. */
export function readTrx(bytes: Buffer, root: string): Report {
  const { results, methods, problem } = parse(bytes);
  const assembly = [...methods.values()][0]?.codeBase;
  const findFile = assembly === undefined ? undefined : fileFinder(assembly, root);
  const tests = results.map(({ attributes, texts }): TestResult => {
    const method = methods.get(attributes.testId) ?? {};
    const [{ className = '' }, name] = [method, attributes.testName ?? ''];
    // xUnit's names start with the class, and NUnit's and MSTest's do not.
    const whole = name.startsWith(className) && name[className.length] === '.';
    const id = (whole || !className ? name : `${className}.${name}`).replaceAll(`${root}/`, '');
    const [outcome, file] = [OUTCOMES.get(attributes.outcome) ?? 'failed', findFile?.(method)];
    if (outcome !== 'failed') return { id, outcome, file };
    const line = file && parseInt(texts.StackTrace?.split(`/${file}:line `)[1] ?? '');
    return { id, outcome, file, line: line || undefined, message: texts.Message?.trim() };
  });
  // Tests are listed as they finish, which varies.
  tests.sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id));
  return { ...emptyReport('dotnet'), tests, problem };
}
