import js from '@eslint/js';

export default [js.configs.recommended, {
  files: ['**/*.js'],
  languageOptions: {sourceType: 'script', ecmaVersion: 2023},
  rules: {
    // A page's scripts share their top-level names, which tsc checks.
    'no-undef': 'off',
    'no-unused-vars': ['error', {vars: 'local'}],
    'eqeqeq': 'error',
    'no-var': 'error',
    'prefer-const': 'error',
    // Users' text must stay text.
    'no-eval': 'error',
    'no-new-func': 'error',
    'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'write'].map(property => ({property}))],
  },
}];
