import type { SyntaxRules } from '../../syntax/rules.js';
import { findRustTests } from './find-tests.js';
import { rustStatements } from './statements.js';

export const rustCode: SyntaxRules = {
  name: 'rust',
  grammars: [{ files: /\.rs$/, name: 'rust' }],
  statements: rustStatements,
  findTests: findRustTests,
};
