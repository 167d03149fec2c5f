import { type Check, MATRIX_VALUE } from './schema.js';
import { CountercheckError } from '../lib/errors.js';
import { parseList } from './list-file.js';
import { truncate } from '../lib/text.js';

const MOST_RUNS = 1000;

function refuse(check: Check, problem: string): CountercheckError {
  return new CountercheckError(
    'invalid_check_file',
    `The matrix of check "${check.name}" ${problem}`,
  );
}

function valuesIn(check: Check, file: string, text: string | undefined): string[] {
  if (text === undefined) {
    throw refuse(
      check,
      `reads ${file}, which the base does not have as a text file. Commit it there.`,
    );
  }
  const items = parseList(text.replace(/(?<=\S)[ \t]+#.*/g, ''));
  const bad = items.find(({ value }) => !MATRIX_VALUE.test(value));
  if (bad) {
    const where = `"${truncate(bad.value, 60)}" on line ${bad.line} of ${file}`;
    throw refuse(
      check,
      `has ${where}. Put one value on a line, of letters, digits, "_", "." and "-".`,
    );
  }
  if (items.length === 0) throw refuse(check, `reads ${file}, which holds no value. Add one.`);
  return items.map(({ value }) => value);
}

function withValues(check: Check, values: readonly (readonly [string, string])[]): Check {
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

/**
 * Expands a check into one for each combination of values. `read` returns a list file from the
 * base.
 */
export function expandMatrix(check: Check, read: (file: string) => string | undefined): Check[] {
  const axes = [
    ...Object.entries(check.matrix).map(
      ([key, values]) => [key, [...new Set(values.map(String))]] as const,
    ),
    ...Object.entries(check.matrix_file).map(
      ([key, file]) => [key, valuesIn(check, file, read(file))] as const,
    ),
  ];
  if (axes.length === 0) return [check];
  if (new Set(axes.map(([key]) => key)).size < axes.length) {
    throw refuse(check, 'has a key in both "matrix" and "matrix_file". Keep one of the two.');
  }
  const runs = axes.reduce((product, [, values]) => product * values.length, 1);
  if (runs > MOST_RUNS) {
    throw refuse(
      check,
      `gives ${runs} runs, and the limit is ${MOST_RUNS}. Loop over some values in the command.`,
    );
  }
  return axes
    .reduce<(readonly [string, string])[][]>(
      (rows, [key, values]) =>
        rows.flatMap((row) => values.map((value) => [...row, [key, value] as const])),
      [[]],
    )
    .map((values) => withValues(check, values));
}
