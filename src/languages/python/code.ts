import type { SyntaxRules } from '../../syntax/rules.js';
import { findPythonTests } from './find-tests.js';
import { pythonStatements } from './statements.js';

export const pythonCode: SyntaxRules = {
  name: 'python',
  grammars: [{ files: /\.py$/, name: 'python' }],
  statements: pythonStatements,
  findTests: findPythonTests,
};
