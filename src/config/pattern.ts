import type { RE2JS } from 're2js';
import { errorMessage, invalidCheckFile } from '../lib/errors.js';
import { loadParser } from '../lib/parsers.js';
import { truncate } from '../lib/text.js';

function compile(pattern: string, caseInsensitive = false): RE2JS {
  const { RE2JS } = loadParser('re2js');
  return RE2JS.compile(pattern, RE2JS.MULTILINE | (caseInsensitive ? RE2JS.CASE_INSENSITIVE : 0));
}

/** Says why a pattern cannot be used. The text is written to follow the key's name. */
export function findPatternProblem(pattern: string): string | undefined {
  if (pattern.includes('\b')) {
    return "holds a backspace, which is what \\b means in double quotes: use 'single quotes'";
  }
  try {
    compile(pattern);
    return undefined;
  } catch (error) {
    const cause = truncate(errorMessage(error).replace('error parsing regexp: ', ''), 200);
    return `must be a regular expression in RE2 syntax, which has no look-around and no back-references (${cause})`;
  }
}

/** Whether the pattern requires a line break. One that is optional or in a class does not count. */
export function needsLineBreak(pattern: string): boolean {
  const tokens =
    pattern.match(/\\Q.*?(?:\\E|$)|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\\.|./gs) ?? [];
  return tokens.some(
    (token, at) => /^(\\[nr]|[\n\r])$/.test(token) && !/^[?*|)]$/.test(tokens[at + 1] ?? ''),
  );
}

/** A user's regular expression, which runs in linear time. `owner` names its rule, for the error. */
export function compilePattern(pattern: string, owner: string, caseInsensitive = false): RE2JS {
  try {
    return compile(pattern, caseInsensitive);
  } catch (error) {
    throw invalidCheckFile(
      `The pattern of ${owner} is not valid (${truncate(errorMessage(error), 200)}). Use RE2 syntax, which has no look-around and no back-references.`,
      error,
    );
  }
}
