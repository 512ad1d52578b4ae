import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const UNTYPED = ['**/*.test.*', '*/test/**', 'e2e/**', '**/*.{js,mjs,cjs}'];

export default defineConfig(
  { ignores: ['dist', '**/generated', 'test-results', 'coverage'] },
  { linterOptions: { noInlineConfig: true } },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: UNTYPED,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
    },
  },
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['bin/*.js', '**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  // Playwright reads a fixture's needs from its first parameter, which must be a pattern even when it has none.
  { files: ['e2e/**'], rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
  // One of these rules only reports what the React Compiler would skip, and the build has no such compiler.
  {
    files: ['{shell,mf-*}/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: { 'react-hooks/incompatible-library': 'off' },
  },
  // These fall back on India time, for the sake of released remotes. A screen takes them from the kit, which knows the viewer's zone.
  {
    files: ['gateway/src/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'CallExpression:matches([callee.name=/^format(Date|ShortDate|Time|DateTime)$/][arguments.length<2], [callee.name=/^format(Leave)?Span$/][arguments.length<3])',
          message: 'Give the time zone.',
        },
      ],
    },
  },
  {
    files: ['gateway/src/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ group: ['@haazir/schema'], importNamePattern: 'India|^india' }] },
      ],
    },
  },
  {
    files: ['mf-*/src/**', 'shell/staff/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              group: ['@haazir/schema'],
              importNamePattern: 'India|^india|^format(Date|ShortDate|Time|DateTime|Span|LeaveSpan)$',
            },
          ],
        },
      ],
    },
  },
  // A resolver declares its arguments by taking them, even when only its `subscribe` reads them.
  { rules: { eqeqeq: 'error', '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
);
