import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig } from 'eslint/config'
import typescript from 'typescript-eslint'

const WORDS = /[a-z]+ [a-z]+ [a-z]+/

export default defineConfig(
  { ignores: ['.next', 'dist', 'lib/server/db/generated', 'next-env.d.ts', 'test-results'] },
  typescript.configs.recommended,
  {
    rules: {
      '@typescript-eslint/no-unused-vars': [
        'error',
        { ignoreRestSiblings: true, argsIgnorePattern: '^_', varsIgnorePattern: '^_$' },
      ],
      eqeqeq: 'error',
    },
  },
  { files: ['{app,components,lib/client}/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['{app,components,lib,scripts}/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  {
    files: ['lib/domain/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'process', 'fetch'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  {
    files: ['lib/domain/**'],
    // These look for words in answers.
    ignores: ['lib/domain/text/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `Literal[value=${WORDS}], TemplateElement[value.raw=${WORDS}]`,
          message: 'Rules give codes and numbers. Their sentences go in lib/present.',
        },
      ],
    },
  },
)
