import type { FileRules } from '../file-rules.js';
import { pythonHints } from './hints.js';

export const pythonFiles: FileRules = {
  source: /\.py$/,
  packageManifest: /^(pyproject\.toml|setup\.py)$/,
  tests: /(^|\/)(test_[^/]*|tests?|conftest)\.py$/,
  sureTests: /(^|\/)(test_[^/]*|conftest)\.py$/,
  // Doctests share their files with the source.
  testsInSource: true,
  testGlobs: [
    [/_test\.py$/, '*$&'],
    [/^test_.*\.py$/, 'test_*.py'],
    [/^tests?\.py$/, '$&'],
  ],
  // `test_utils.py` is often part of the product.
  doubtfulTests: { names: /\.py$/, text: /^[ \t]*(async )?def test/m },
  generated: /(^|\/)_version\.py$|[._]pb2\w*\.py$/,
  config: /(^|\/)(setup|noxfile)\.py$/,
  scripts: /^fabfile\.\w+$/,
  indexFile: /^__init__(\.pyi?)?$/,
  imports: { fromRoot: (name) => name, searchesOwnFolder: true },
  hints: pythonHints,
};
