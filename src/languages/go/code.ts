import type { SyntaxRules } from '../../syntax/rules.js';
import { findGoTests } from './find-tests.js';
import { goStatements } from './statements.js';

export const goCode: SyntaxRules = {
  name: 'go',
  grammars: [{ files: /\.go$/, name: 'go' }],
  statements: goStatements,
  findTests: findGoTests,
};
