import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

// Imports point down this list: see docs/architecture.md.
const LAYERS = [
  ['cli', 'action'],
  ['hooks', 'replay'],
  ['init'],
  ['report'],
  ['render'],
  ['verify'],
  ['proof'],
  ['execute'],
  ['claim', 'hints', 'checks'],
  ['files'],
  ['languages'],
  ['syntax'],
  ['workspace'],
  ['sandbox'],
  ['receipt'],
  ['git'],
  ['config'],
  ['findings'],
  ['model'],
  ['lib'],
];

function forbiddenImports(part, depth) {
  const [folder] = part.split('/');
  const above = LAYERS.slice(0, depth + 1)
    .flat()
    .filter((other) => other !== folder);
  const rules = [
    [true, `^(\\.\\./)+(${above.join('|')})/`, 'Imports point down the layers.'],
    [folder !== 'action', '^@actions/', 'Only action/ talks to GitHub.'],
    [
      ['verify/tests', 'verify/canary', 'proof'].includes(part),
      '/(shortcuts|shards)/',
      'Stages and judges know of no shortcut.',
    ],
    [folder === 'model', '^node:(?!path$)', 'model/ holds plain types, and does no I/O.'],
  ];
  return rules.filter(([applies]) => applies).map(([, regex, message]) => ({ regex, message }));
}

const processAccess = ['env', 'stdout', 'stderr', 'argv', 'exit'].map((property) => ({
  object: 'process',
  property,
  message: 'Only cli/ and action/ read the environment or print.',
}));

export default defineConfig(
  { ignores: ['dist', 'lib', '.tools'] },
  js.configs.recommended,
  {
    files: ['**/*.{js,cjs,mjs}'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['__tests__/**/*.ts'],
    extends: [ts.configs.recommended],
    rules: { '@typescript-eslint/no-explicit-any': 'off' },
  },
  {
    files: ['src/**/*.{ts,cts,mts}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'max-lines': ['error', 400],
    },
  },
  {
    files: ['src/**/*.cts'],
    languageOptions: {
      parserOptions: {
        projectService: false,
        project: 'src/languages/shared/observer/tsconfig.json',
      },
    },
  },
  LAYERS.flatMap((folders, depth) =>
    [...folders, ...(folders[0] === 'verify' ? ['verify/tests', 'verify/canary'] : [])].map(
      (folder) => ({
        files: [`src/${folder}/**/*.ts`],
        // Such a file is a program of its own, which runs in the sandbox.
        ignores: ['**/*.main.ts'],
        rules: {
          'no-restricted-imports': ['error', { patterns: forbiddenImports(folder, depth) }],
          ...(depth > 0 && {
            'no-console': 'error',
            'no-restricted-properties': ['error', ...processAccess],
          }),
        },
      }),
    ),
  ),
);
