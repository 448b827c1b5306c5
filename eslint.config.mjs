import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import ts from 'typescript-eslint';

const may = (layer, ...layers) => ({
  sourceTag: `layer:${layer}`,
  onlyDependOnLibsWithTags: layers.map((name) => `layer:${name}`),
});

export default ts.config(
  { ignores: ['**/dist', '**/tmp', '.nx'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: { __dirname: 'readonly' } },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['packages/**/*.ts'],
    ignores: ['**/*.spec.ts', '**/fixtures/**'],
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          // The worker threads' file is found from the installed package.
          allow: ['skf/package.json'],
          checkDynamicDependenciesExceptions: ['@skf/**'],
          depConstraints: [
            may('core'),
            may('library', 'core'),
            may('skill', 'core', 'library'),
            may('cli', 'core', 'skill'),
          ],
        },
      ],
    },
  },
);
