import type { SyntaxRules } from '../../syntax/rules.js';
import { findJavaScriptTests } from './find-tests.js';
import { javascriptStatements } from './statements.js';

export const javascriptCode: SyntaxRules = {
  name: 'javascript',
  grammars: [
    // The grammars of TypeScript and JSX only add node types to JavaScript's own.
    { files: /\.([cm]?js|jsx)$/, name: 'javascript' },
    { files: /\.[cm]?ts$/, name: 'typescript' },
    { files: /\.tsx$/, name: 'tsx' },
  ],
  statements: javascriptStatements,
  findTests: findJavaScriptTests,
};
