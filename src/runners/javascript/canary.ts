import { byFrequency, chooseAssertions, withLineEndingsOf, withValues } from '../canary-choice.js';
import { failingStatements } from './assertions.js';
import { type Outline, outline } from './outline.js';
import type { Canary, CanarySite } from '../runner.js';

const RUNNER_MODULE = /^(test|it|vitest|mocha|@jest\/globals)$/;
const MODIFIERS = /(\.(each|for|only|concurrent|sequential|skipIf|runIf)){1,3}$/;
const TEST = /^(test|it|specify)$/;
const SUITE = /^(describe|suite|context)$/;

interface Style {
  readonly quote: string;
  readonly end: string;
  readonly indent: string;
  readonly arrows: boolean;
}

/** Appends failing tests to a jest, vitest, mocha or node:test file, written as its own are. */
export function plantJavaScriptCanary(site: CanarySite): Canary | null {
  if (!/\.[cm]?[jt]sx?$/.test(site.path)) return null;
  const file = outline(site.source);
  const test = findDeclarer(file, TEST);
  // Tests inside a source file get their functions in a block that the end of the file is not in.
  if (!test || file.code.includes('import.meta.vitest')) return null;

  const style = findStyle(file.code);
  const statements = chooseAssertions(failingStatements(file), /(?<!not\.)\b(toThrow|throw)/);
  if (statements.length === 0) statements.push('throw new Error($a)');
  const words = statements.map(() => site.randomWord());
  const tests = statements.map((statement, index) => {
    const body = withValues(statement.replaceAll("'", style.quote), site.randomWord, style.quote);
    const lines = body.split('\n').map((line) => line + style.end);
    const head = { isAsync: body.startsWith('await '), parameter: parameterFor(body, file) };
    return block(test, `handles ${words[index] ?? ''}`, lines.join('\n'), style, head);
  });

  // Mocha runs a file's bare tests before its suites.
  const suite = findDeclarer(file, SUITE);
  const joined = tests.join('\n\n');
  const planted = suite ? block(suite, site.randomWord(), joined, style) : joined;
  const gap = site.source.endsWith('\n') ? '\n' : '\n\n';
  return { source: site.source + withLineEndingsOf(site.source, `${gap}${planted}\n`), words };
}

/** What the file calls most to declare a test or a suite. */
function findDeclarer(file: Outline, role: RegExp): string | undefined {
  const uses = file.calls.filter(({ callee, open, close }) => {
    const name = callee.replace(MODIFIERS, '');
    if (!role.test(exportedName(name, file))) return false;
    const start = file.code.slice(open, Math.min(close, open + 400));
    return name !== callee || /=>|\bfunction\b/.test(start);
  });
  const name = byFrequency(uses.map(({ callee }) => callee.replace(MODIFIERS, '')))[0];
  const only = `${name ?? ''}.only`;
  return role === TEST && uses.some(({ callee }) => callee === only) ? only : name;
}

function exportedName(callee: string, file: Outline): string {
  const [first = '', ...members] = callee.split('.');
  if (file.own.has(first)) return '';
  const binding = file.bindings.get(first);
  if (!binding || !RUNNER_MODULE.test(binding.module)) return callee;
  return members.join('.') || binding.imported.replace('default', '') || 'test';
}

/** The test's context, where that is what the file takes its assertions from. */
function parameterFor(statement: string, file: Outline): string {
  const context = /^(?:await )?(t|ctx|context)\.assert\./.exec(statement)?.[1];
  if (context) {
    // TypeScript refuses an assertion function on a parameter with no written type.
    return new RegExp(`\\((${context}: [\\w.]+)\\)`).exec(file.code)?.[1] ?? context;
  }
  const isFixture = !file.bindings.has('expect') && /\(\{ ?expect ?[,}]/.test(file.code);
  return isFixture && statement.includes('expect(') ? '{ expect }' : '';
}

function findStyle(code: string): Style {
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  return {
    quote: count(/"/g) > count(/'/g) ? '"' : "'",
    end: count(/\);\r?$/gm) >= count(/\)\r?$/gm) ? ';' : '',
    indent: /\{\r?\n(\t| {2,4})\S/.exec(code)?.[1] ?? '  ',
    arrows: count(/=> \{/g) >= count(/, (async )?function\b/g),
  };
}

function block(
  callee: string,
  title: string,
  body: string,
  style: Style,
  { isAsync, parameter } = { isAsync: false, parameter: '' },
): string {
  const head = style.arrows ? `(${parameter}) =>` : `function (${parameter})`;
  return [
    `${callee}(${style.quote}${title}${style.quote}, ${isAsync ? 'async ' : ''}${head} {`,
    body.replace(/^(?=.)/gm, style.indent),
    `})${style.end}`,
  ].join('\n');
}
