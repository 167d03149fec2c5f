import type { SaxesParser, SaxesTagPlain } from 'saxes';
import { sha256 } from '../../lib/digest.js';
import { errorMessage } from '../../lib/errors.js';
import { loadParser } from '../../lib/parsers.js';
import { decodeText, oneLine, truncate } from '../../lib/text.js';
import {
  emptyReport,
  hasFailed,
  JUNIT,
  type Outcome,
  type Report,
  type TestResult,
} from '../../model/test-report.js';

const MOST_PARTS = 12;

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, '');
}

/** Reporters name a case by the last parts of its id, joined in ways of their own. */
function possibleNames({ id }: TestResult): string[] {
  const starts = [...id.matchAll(/^|::| > |\./g)].slice(0, MOST_PARTS);
  return starts.map(({ index }) => lettersOf(id.slice(index)));
}

/**
 * A runner that is observed may write JUnit XML as well. This takes out the cases that only repeat
 * what was observed, and keeps the rest, which may come from another suite in the same command.
 */
export function withoutEchoes(junit: readonly Report[], observed: readonly Report[]): Report[] {
  if (junit.length === 0 || observed.length === 0) return [...junit];
  const tests = observed.flatMap((report) => report.tests);
  const names = new Set(tests.flatMap(possibleNames));
  const notPassed = new Set(tests.filter((t) => t.outcome !== 'passed').flatMap(possibleNames));
  const hasLoadError = observed.some(({ errors }) => errors.length > 0);
  const isAmong = (known: ReadonlySet<string>, { id }: TestResult): boolean =>
    id.split(' > ').some((_, at, parts) => known.has(lettersOf(parts.slice(at).join(''))));

  return junit.flatMap((report) => {
    const own = report.tests.filter((test) => !isAmong(names, test));
    // Reporters also write a file that did not load, or a failed hook, as a case.
    const unexplained = hasLoadError ? own.filter((test) => !hasFailed(test)) : own;
    const echoes = report.tests.length - own.length;
    if (unexplained.length > echoes) return report;
    const contradicting = report.tests.filter(
      (test) => hasFailed(test) && isAmong(names, test) && !isAmong(notPassed, test),
    );
    // Such a failure is kept with the passing tests of its name, in case the runner retried it.
    const ids = new Set(contradicting.map(({ id }) => id));
    const kept = [...unexplained, ...report.tests.filter(({ id }) => ids.has(id))];
    const errors = hasLoadError ? [] : report.errors;
    const isEmpty = kept.length + errors.length === 0 && report.problem === null;
    return isEmpty ? [] : { ...report, tests: kept, errors };
  });
}

/** PHPUnit writes a test that asserts nothing as an error, and passes it. */
const RISKY = /^PHPUnit.Framework.(RiskyTest|Unintentionally|Output)/;
const DEPTH_LIMIT = 200;
const SUITE_PATH_LIMIT = 400;

// XML forbids these, but runners copy them from coloured output, raw or as references.
const FORBIDDEN =
  // eslint-disable-next-line no-control-regex
  /(?:\x1b|&#27;|&#x1b;)\[[\d;]{0,20}m|[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]|&#0{0,8}(?:[0-8]|1[124-9]|2\d|3[01]);|&#x0{0,8}(?:[0-8bcef]|1[\da-f]|fff[ef]|d[89a-f][\da-f]{2});/gi;

type Attributes = Record<string, string | undefined>;

interface OpenCase {
  readonly attributes: Attributes;
  /** The names of its child elements. */
  readonly marks: string[];
  message?: string | undefined;
}

interface Element {
  readonly suitePath: string;
  readonly testCase?: OpenCase;
  /** For a suite: how many of its tests it calls flaky, and where its cases begin in the list. */
  readonly retried?: { readonly count: number; readonly from: number };
  /** The case that takes its message from this element's text. */
  readonly explains?: OpenCase;
}

/** Gives a case its id, from the path of its suites and its attributes. */
type Naming = (testCase: { suites: string; classname: string; name: string }) => string;

const byEveryPart: Naming = ({ suites, classname, name }) => {
  const group = extend(suites, classname);
  return group ? `${group} > ${name}` : name;
};

class Refusal extends Error {}

/**
 * Reads JUnit XML, and never throws. `root` is removed from ids and paths. Every case is listed. One
 * that passed on a retry is listed twice, as failed and as passed, and `collectResults` settles that.
 */
export function readJUnit(bytes: Buffer, root = '', naming = byEveryPart): Report {
  const stack: Element[] = [];
  const [tests, errors]: [TestResult[], TestResult[]] = [[], []];
  const classes = new Map<string, string>();
  const relative = (text: string): string =>
    root ? text.replaceAll(`${root}/`, '').replaceAll(root, '.') : text;

  function open({ name, attributes }: SaxesTagPlain): void {
    const parent = stack.at(-1);
    if (!parent && name !== 'testsuites' && name !== 'testsuite') {
      throw new Refusal('is not JUnit XML: its root is neither <testsuites> nor <testsuite>');
    }
    if (stack.length >= DEPTH_LIMIT) throw new Refusal('is nested too deeply');
    const suitePath = parent?.suitePath ?? '';
    const { message, type, name: title = '' } = attributes as Attributes;
    const isFailure = name === 'failure' || name === 'error';

    if (name === 'testsuite') {
      const retried = {
        count: Number(attributes.flaky ?? attributes.flakes ?? 0),
        from: tests.length,
      };
      stack.push({ suitePath: shorten(extend(suitePath, relative(title))), retried });
    } else if (name === 'testcase') {
      stack.push({ suitePath, testCase: { attributes, marks: [] } });
    } else if (name === 'error' && RISKY.test(type ?? '')) {
      stack.push({ suitePath });
    } else if (parent?.testCase) {
      parent.testCase.marks.push(name === 'skipped' && type === 'todo' ? 'todo' : name);
      if (isFailure) parent.testCase.message ??= summarise(message);
      stack.push(isFailure ? { suitePath, explains: parent.testCase } : { suitePath });
    } else {
      const id = suitePath || 'suite';
      if (isFailure) errors.push({ id, outcome: 'failed', message: summarise(message) });
      stack.push({ suitePath });
    }
  }

  function explain(text: string): void {
    const testCase = stack.at(-1)?.explains;
    if (testCase) testCase.message ??= summarise(text);
  }

  function close(): void {
    const element = stack.pop();
    if (element?.retried?.count) addRetries(element.retried);
    if (!element?.testCase) return;
    const { attributes, marks, message } = element.testCase;
    const classname = relative(attributes.classname ?? '');
    const name = relative(attributes.name ?? '');
    const id = naming({ suites: element.suitePath, classname, name });
    const outcome = outcomeOf(element.testCase);
    const file = attributes.file && relative(attributes.file);
    const line = Number(attributes.line);
    const result: TestResult = {
      id,
      outcome,
      ...(file && { file }),
      ...(outcome === 'failed' && { message, ...(Number.isInteger(line) && line > 0 && { line }) }),
    };
    // pytest and Bun write a file that did not load as a case.
    if ((message === 'collection failure' || name === '(unhandled error)') && !classname) {
      errors.push(result);
      return;
    }
    tests.push(result);
    if (classname) classes.set(id, classname);
    const isFlaky = marks.includes('flakyFailure') || marks.includes('flakyError');
    if (isFlaky && outcome === 'failed') tests.push({ id, outcome: 'passed', file });
  }

  /** Some runners keep a failed attempt as a plain failure, and only count it as flaky in its suite. */
  function addRetries({ count, from }: NonNullable<Element['retried']>): void {
    const last = new Map(tests.slice(from).map((test) => [test.id, test]));
    const failed = [...last.values()].filter(({ outcome }) => outcome === 'failed');
    if (failed.length > count) return;
    for (const { id, file } of failed) tests.push({ id, outcome: 'passed', file });
  }

  const parser = new (loadParser('saxes').SaxesParser)();
  parser.on('opentag', open);
  parser.on('closetag', close);
  parser.on('text', explain);
  parser.on('cdata', explain);
  const problem = findProblem(parser, bytes);
  return { ...emptyReport(JUNIT), tests, errors, problem, classes };
}

/** Gives the parser the whole file. Null if that went well. */
export function findProblem(parser: SaxesParser, bytes: Buffer): string | null {
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) throw new Refusal('declares XML entities');
  });
  let isAllRead = false;
  try {
    const xml = decodeText(bytes).replace(FORBIDDEN, '').trimStart();
    if (!xml) return 'is empty';
    parser.write(xml);
    isAllRead = true;
    parser.close();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    const detail = truncate(oneLine(errorMessage(error).slice(0, 200)), 100);
    return isAllRead ? 'is cut off' : `is not well-formed XML (${detail})`;
  }
}

function outcomeOf({ attributes, marks }: OpenCase): Outcome {
  if (marks.includes('todo')) return 'skipped';
  const status = attributes.status?.toLowerCase() ?? '';
  const hasFailed = marks.some((mark) => /^(failure|error|rerunFailure|rerunError)$/.test(mark));
  if (hasFailed || /^(fail|failed|failure|error|errored)$/.test(status)) return 'failed';
  const isSkipped = marks.includes('skipped') || /^(disabled|skipped|notrun)$/.test(status);
  return isSkipped ? 'skipped' : 'passed';
}

/** Many runners give a suite and its cases' class the same name. */
function extend(path: string, name: string): string {
  if (!path || !name) return path || name;
  return path === name || path.endsWith(` > ${name}`) ? path : `${path} > ${name}`;
}

/** Every case's id repeats its suite's path, so a long one would multiply the file's size. */
function shorten(path: string): string {
  if (path.length <= SUITE_PATH_LIMIT) return path;
  const digest = sha256(path).slice(0, 12);
  return truncate(path, SUITE_PATH_LIMIT - digest.length) + digest;
}

function summarise(text = ''): string | undefined {
  return text.trim() || undefined;
}
