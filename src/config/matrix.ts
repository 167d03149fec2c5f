import { CountercheckError, invalidCheckFile } from '../lib/errors.js';
import { truncate } from '../lib/text.js';
import { parseList } from './list-file.js';
import { type Check, MATRIX_VALUE } from './schema.js';

const MOST_RUNS = 1000;

function refuse(check: Check, problem: string): CountercheckError {
  return invalidCheckFile(`The matrix of check "${check.name}" ${problem}`);
}

function valuesIn(check: Check, file: string, text: string | undefined): string[] {
  if (text === undefined) {
    const problem = `reads ${file}, which the base does not have as a text file`;
    throw refuse(check, `${problem}. Commit it there.`);
  }
  const items = parseList(text.replace(/(?<=\S)[ \t]+#.*/g, ''));
  const bad = items.find(({ value }) => !MATRIX_VALUE.test(value));
  if (bad) {
    const problem = `has "${truncate(bad.value, 60)}" on line ${bad.line} of ${file}`;
    throw refuse(
      check,
      `${problem}. Put one value on a line, of letters, digits, "_", "." and "-".`,
    );
  }
  if (items.length === 0) throw refuse(check, `reads ${file}, which holds no value. Add one.`);
  return items.map(({ value }) => value);
}

type Setting = readonly [key: string, value: string];

function withValues(check: Check, values: readonly Setting[]): Check {
  const fill = (text: string): string =>
    values.reduce((filled, [key, value]) => filled.replaceAll(`{${key}}`, value), text);
  const variables = values.map(
    ([key, value]) =>
      [`COUNTERCHECK_MATRIX_${key.toUpperCase().replaceAll('-', '_')}`, value] as const,
  );
  const { golden, report } = check;
  return {
    ...check,
    name: `${check.name} [${values.map(([key, value]) => `${key}=${value}`).join(', ')}]`,
    run: fill(check.run),
    env: { ...check.env, ...Object.fromEntries(variables) },
    ...(report !== undefined && { report: fill(report) }),
    ...(golden && {
      golden: { ...golden, output: fill(golden.output), expected: fill(golden.expected) },
    }),
  };
}

/** If the check was expanded from a matrix, returns the name that it had before. */
export function matrixOf({ name, matrix, matrix_file }: Check): string | undefined {
  const hasAxes = Object.keys({ ...matrix, ...matrix_file }).length > 0;
  return hasAxes ? name.slice(0, name.lastIndexOf(' [')) : undefined;
}

/** One check for each combination of values. `read` returns a list file from the base. */
export function expandMatrix(check: Check, read: (file: string) => string | undefined): Check[] {
  const axes = new Map<string, string[]>();
  for (const [key, values] of Object.entries(check.matrix)) {
    axes.set(key, [...new Set(values.map(String))]);
  }
  for (const [key, file] of Object.entries(check.matrix_file)) {
    if (axes.has(key)) {
      throw refuse(check, 'has a key in both "matrix" and "matrix_file". Keep one of the two.');
    }
    axes.set(key, valuesIn(check, file, read(file)));
  }
  if (axes.size === 0) return [check];
  const runs = [...axes.values()].reduce((product, values) => product * values.length, 1);
  if (runs > MOST_RUNS) {
    const problem = `gives ${runs} runs, and the limit is ${MOST_RUNS}`;
    throw refuse(check, `${problem}. Loop over some values in the command.`);
  }
  let rows: Setting[][] = [[]];
  for (const [key, values] of axes) {
    rows = rows.flatMap((row) => values.map((value): Setting[] => [...row, [key, value]]));
  }
  return rows.map((row) => withValues(check, row));
}
