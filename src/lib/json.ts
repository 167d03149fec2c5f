import { orUndefined } from './errors.js';

// JSON has no maps or sets, so each is written as an object whose one key is its mark.
const [MAP, SET] = ['$map', '$set'];

export function toJson(value: unknown, edit = (_key: string, each: unknown) => each): string {
  return JSON.stringify(value, (key, given: unknown) => {
    const each = edit(key, given);
    if (each instanceof Map) return { [MAP]: [...each] };
    return each instanceof Set ? { [SET]: [...each] } : each;
  });
}

export function fromJson(text: string): unknown {
  return JSON.parse(text, (_, each: Record<string, [unknown, unknown][] | undefined> | null) => {
    if (typeof each !== 'object' || each === null) return each;
    if (each[MAP]) return new Map(each[MAP]);
    return each[SET] ? new Set(each[SET]) : each;
  });
}

/** Countercheck writes nothing nearly this deep. Hashing or printing far deeper JSON overflows the stack. */
const MOST_LEVELS = 100;

/** Follows a file's name in an error. */
export const TOO_DEEP = `is nested more than ${MOST_LEVELS} levels deep`;

/** The fields of a JSON text, which has none if it is not JSON. */
export function parseObject(json: string): Record<string, unknown> {
  return Object(orUndefined((): unknown => JSON.parse(json))) as Record<string, unknown>;
}

/** Ask this of stored JSON before any code walks it. */
export function isTooDeep(value: unknown, levels = MOST_LEVELS): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isTooDeep(child, levels - 1));
}
