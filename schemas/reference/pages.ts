import { ACTION_PAGE } from './action.js';
import { CHECK_FILE_PAGE } from './check-file.js';
import { CLI_PAGE } from './cli.js';
import { FINDINGS_PAGE } from './findings.js';
import { JSON_PAGE } from './json.js';

/** The generated pages of docs/reference/, by file name. */
export const REFERENCE = {
  'action.md': ACTION_PAGE,
  'check-file.md': CHECK_FILE_PAGE,
  'cli.md': CLI_PAGE,
  'findings.md': FINDINGS_PAGE,
  'json.md': JSON_PAGE,
};
