/** Countercheck writes nothing nearly this deep. Hashing or printing far deeper JSON overflows the stack. */
const MOST_LEVELS = 100;

/** Follows a file's name in an error. */
export const TOO_DEEP = `is nested more than ${MOST_LEVELS} levels deep`;

/** The fields of a JSON text, which has none if it is not JSON. */
export function parseObject(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json)) as Record<string, unknown>;
  } catch {
    return {};
  }
}

/** Ask this of stored JSON before any code walks it. */
export function isTooDeep(value: unknown, levels = MOST_LEVELS): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isTooDeep(child, levels - 1));
}
