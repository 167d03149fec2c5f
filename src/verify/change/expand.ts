import type { Check } from '../../config/schema.js';
import { CountercheckError } from '../../lib/errors.js';
import { type PathTest, tidyPattern } from '../../lib/globs.js';
import { expandMatrix } from '../../config/matrix.js';
import type { ObjectStore } from '../../git/object-store.js';

/** Each run of each matrix. Lists come from the base, so a change cannot shrink them. */
export async function expandChecks(
  store: ObjectStore,
  baseTree: string,
  checks: readonly Check[],
): Promise<Check[]> {
  const lists = checks.flatMap((check) => Object.values(check.matrix_file));
  const files = lists.length > 0 ? await store.list(baseTree) : undefined;
  const textOf = await store.readTexts(lists.map((list) => files?.get(tidyPattern(list))));
  const read = (list: string): string | undefined => {
    const version = files?.get(tidyPattern(list));
    return version && textOf(version);
  };
  const expanded = checks.flatMap((check) => expandMatrix(check, read));
  if (new Set(expanded.map(({ name }) => name)).size === expanded.length) return expanded;
  throw new CountercheckError(
    'invalid_check_file',
    'A run of a matrix has the name of another check. Rename that check.',
  );
}

export function assertGoldenIsProtected(checks: readonly Check[], isProtected: PathTest): void {
  for (const { name, golden } of checks) {
    if (!golden) continue;
    const [expected, output] = [tidyPattern(golden.expected), tidyPattern(golden.output)];
    const problem =
      (!isProtected(expected) &&
        `compares with ${expected}, which a change could rewrite. Add it to "protected".`) ||
      ((isProtected(output) || output.split('/').includes('..')) &&
        `writes its output to ${output}, which is protected. Name another file.`);
    if (problem) throw new CountercheckError('invalid_check_file', `Check "${name}" ${problem}`);
  }
}
