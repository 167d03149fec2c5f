import { RE2JS } from 're2js';
import { CountercheckError, errorMessage } from './errors.js';
import { truncate } from './text.js';

/** A user's regular expression, which runs in linear time. `owner` names its rule, for the error. */
export function compilePattern(pattern: string, owner: string, caseInsensitive = false): RE2JS {
  try {
    return RE2JS.compile(pattern, RE2JS.MULTILINE | (caseInsensitive ? RE2JS.CASE_INSENSITIVE : 0));
  } catch (error) {
    throw new CountercheckError(
      'invalid_check_file',
      `The pattern of ${owner} is not valid (${truncate(errorMessage(error), 200)}). Use RE2 syntax, which has no look-around and no back-references.`,
      error,
    );
  }
}
