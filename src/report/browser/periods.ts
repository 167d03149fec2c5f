import { CLOCK, dateFormat, DAY } from './words.js';

const MOST_PERIODS = 48;
const FEWEST_PERIODS = 12;
const MINUTE = 60_000;

export interface Period {
  readonly start: number;
  readonly end: number;
  readonly label: string;
}

/** A period that comes back from the browser's history is a copy, so periods compare by value. */
export function isSamePeriod(a: Period | null | undefined, b: Period | null): boolean {
  return a?.start === b?.start && a?.end === b?.end;
}

interface Unit {
  readonly name: string;
  readonly prefix?: string;
  readonly format: Intl.DateTimeFormatOptions;
  /** The start of the period that lies `steps` after the one that holds `date`. */
  readonly start: (date: Date, steps: number) => number;
}

// Minutes are added to the timestamp, not to the local time, which repeats when summer time ends.
function minutes(name: string, length: number): Unit {
  return {
    name,
    format: { ...DAY, ...CLOCK },
    start: (date, steps) => {
      const past = (date.getMinutes() % length) * MINUTE + date.getSeconds() * 1000;
      return date.getTime() - past - date.getMilliseconds() + steps * length * MINUTE;
    },
  };
}

function daysLater(date: Date, days: number): number {
  return midnight(date.getFullYear(), date.getMonth(), date.getDate() + days);
}

function midnight(year: number, month: number, day: number): number {
  // The constructor would take a year below 100 for one of the 1900s.
  const date = new Date(2000, 0, 1, 12);
  date.setFullYear(year, month, day);
  return date.setHours(0, 0, 0, 0);
}

const YEARS: Unit = {
  name: 'year',
  format: { year: 'numeric' },
  start: (date, steps) => midnight(date.getFullYear() + steps, 0, 1),
};

const UNITS: readonly Unit[] = [
  minutes('minute', 1),
  minutes('10 minutes', 10),
  minutes('hour', 60),
  { name: 'day', format: DAY, start: daysLater },
  {
    name: 'week',
    prefix: 'Week of ',
    format: DAY,
    start: (date, steps) => daysLater(date, 7 * steps - ((date.getDay() + 6) % 7)),
  },
  {
    name: 'month',
    format: { year: 'numeric', month: 'short' },
    start: (date, steps) => midnight(date.getFullYear(), date.getMonth() + steps, 1),
  },
];

/** Periods of the finest unit that spans the times, in the reader's time zone. */
export function divideTime(first: number, last: number): { unit: string; periods: Period[] } {
  const newest = new Date(last);
  const unit = UNITS.find(({ start }) => start(newest, 1 - MOST_PERIODS) <= first) ?? YEARS;
  const format = dateFormat(unit.format);
  const periods: Period[] = [];
  for (let back = 0; back < MOST_PERIODS; back++) {
    const [start, end] = [unit.start(newest, -back), unit.start(newest, 1 - back)];
    if (Number.isNaN(start) || (end <= first && back >= FEWEST_PERIODS)) break;
    periods.unshift({ start, end, label: (unit.prefix ?? '') + format.format(start) });
  }
  return { unit: unit.name, periods };
}
