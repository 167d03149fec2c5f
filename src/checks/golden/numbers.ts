const NUMBER = /^[+-]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?$/i;
/**
 * Matches what looks numeric but is compared as text: long ids, telephone numbers and codes such as
 * `1e5`. A program would print that number as `1e+05` or `1.0e5`.
 */
const CODE = /^(?:-?\d{16,}|\+\d+|[+-]?\d+e\d+)$/i;
const LONGEST_NUMBER = 100;

/** Returns NaN for a cell that is compared as text. */
export function toNumber(cell: string): number {
  if (cell.length > LONGEST_NUMBER || !NUMBER.test(cell) || CODE.test(cell)) return NaN;
  const value = Number(cell);
  return Number.isFinite(value) ? value : NaN;
}

/** The number is `digits` times ten to the `power`. */
function toDecimal(number: string): { digits: string; power: number } {
  const [mantissa = '', exponent = '0'] = number.toLowerCase().split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  return { digits: whole + fraction, power: Number(exponent) - fraction.length };
}

/** Spells equal numbers the same way, such as `1.0` and `1`, without rounding them. */
export function canonical(number: string): string {
  if (number.length <= 15 && !/e/i.test(number)) return String(Number(number));
  const { digits, power } = toDecimal(number);
  const significant = digits.replace(/^[+-]?0*/, '');
  const kept = significant.replace(/0+$/, '');
  if (!kept) return '0';
  const exact = `${digits.startsWith('-') ? '-' : ''}${kept}e${power + significant.length - kept.length}`;
  // A float holds 15 digits without loss, unless it is tiny.
  return kept.length <= 15 && Math.abs(Number(exact)) > 1e-300
    ? String(Number(exact))
    : `=${exact}`;
}

/** Whether two floats are within the tolerance; undefined where their rounding could decide it. */
export function isRoughlyWithin(a: number, b: number, tolerance: number): boolean | undefined {
  const excess = Math.abs(a - b) - tolerance;
  const rounding = (Math.abs(a) + Math.abs(b) + tolerance) * 2 * Number.EPSILON + 1e-300;
  return Math.abs(excess) > rounding ? excess < 0 : undefined;
}

function isExactlyWithin(...numbers: [a: string, b: string, tolerance: string]): boolean {
  const decimals = numbers.map(toDecimal);
  const least = Math.min(...decimals.map(({ power }) => power));
  const [a = 0n, b = 0n, tolerance = 0n] = decimals.map(({ digits, power }) =>
    BigInt(digits + '0'.repeat(power - least)),
  );
  return (a > b ? a - b : b - a) <= tolerance;
}

/** Cells match if they are the same text, or numbers at most `tolerance` apart. */
export function cellsMatch(a: string, b: string, tolerance: number): boolean {
  if (a === b) return true;
  const [x, y] = [toNumber(a), toNumber(b)];
  if (Number.isNaN(x) || Number.isNaN(y)) return false;
  return isRoughlyWithin(x, y, tolerance) ?? isExactlyWithin(a, b, String(tolerance));
}
