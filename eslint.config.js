import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

// Imports point down this list: see docs/architecture.md.
const LAYERS = [
  ['cli', 'action'],
  ['hooks'],
  ['init'],
  ['render'],
  ['verify'],
  ['checks'],
  ['runners'],
  ['syntax'],
  ['workspace'],
  ['sandbox'],
  ['receipt'],
  ['git'],
  ['cache'],
  ['config'],
  ['model'],
  ['lib'],
];

// Within verify/, a step imports only earlier steps.
const STEPS = ['1-rules', '2-snapshot', '3-plan', '4-stages', '5-verdict', '6-receipt'];

function forbiddenImports(folder, depth) {
  const above = LAYERS.slice(0, depth + 1)
    .flat()
    .filter((other) => other !== folder);
  const rules = [
    [true, `^(\\.\\./)+(${above.join('|')})/`, 'Imports point down the layers.'],
    [folder !== 'action', '^@actions/', 'Only action/ talks to GitHub.'],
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
      'max-lines': ['error', 280],
    },
  },
  {
    files: ['src/**/*.cts'],
    languageOptions: {
      parserOptions: { projectService: false, project: 'src/runners/observer/tsconfig.json' },
    },
  },
  LAYERS.flatMap((folders, depth) =>
    folders.map((folder) => ({
      files: [`src/${folder}/**/*.ts`],
      rules: {
        'no-restricted-imports': ['error', { patterns: forbiddenImports(folder, depth) }],
        ...(depth > 0 && {
          'no-console': 'error',
          'no-restricted-properties': ['error', ...processAccess],
        }),
      },
    })),
  ),
  STEPS.map((step, at) => ({
    files: [`src/verify/${step}/**/*.ts`],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            ...forbiddenImports(
              'verify',
              LAYERS.findIndex((layer) => layer.includes('verify')),
            ),
            {
              regex: `^(\\.\\./)+(${[...STEPS.slice(at + 1), 'verify.js'].join('|')})`,
              message: 'A step imports only earlier steps.',
            },
          ],
        },
      ],
    },
  })),
);
