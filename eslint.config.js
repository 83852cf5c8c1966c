import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import ts from 'typescript-eslint';

/** What each directory or file of src/ may import beyond its own directory. The rest compose, and may import anything. */
const ALLOWED_IMPORTS = {
  'core/**': [],
  'text/**': ['core/'],
  'formats/**': ['core/'],
  'assets/**': ['core/'],
  'inference/**': ['core/', 'assets/'],
  'scorers/**': ['core/', 'text/', 'assets/', 'inference/'],
  'engine/**': ['core/', 'text/', 'formats/', 'assets/', 'inference/', 'scorers/'],
  'worker/**': ['core/'],
  'worker/server.ts': ['core/', 'engine/'],
  'editors/**': ['core/'],
  'components/**': ['core/', 'editors/', 'worker/client.ts'],
  'eval/**': ['core/'],
};

const layerRules = Object.entries(ALLOWED_IMPORTS).map(([files, allowed]) => {
  const [directory] = files.split('/');
  const zones = [{ target: `src/${directory}`, from: 'src', except: [directory, ...allowed] }];
  return { files: [`src/${files}`], rules: { 'import-x/no-restricted-paths': ['error', { zones }] } };
});

export default defineConfig(
  globalIgnores(['dist/', '.venv/', 'models/work/', 'models/data/']),
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.ts', 'models/**/*.ts', '*.config.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-deprecated': 'error',
      // Lit binds a template's listeners to the element.
      '@typescript-eslint/unbound-method': 'off',
    },
  },
  {
    files: ['src/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: { 'import-x/extensions': ['.ts'] },
    rules: { 'import-x/no-cycle': 'error' },
  },
  layerRules,
);
