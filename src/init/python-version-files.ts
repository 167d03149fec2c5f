import { type Project, readManifest, tableAt } from './project.js';

/** The settings under `tool` in pyproject.toml that name a version file, each as a table and a key. */
const SETTINGS = [
  ['setuptools_scm', 'version_file'],
  ['setuptools_scm', 'write_to'],
  ['hatch.build.hooks.vcs', 'version-file'],
  ['hatch.build.hooks.version', 'path'],
  ['versioningit.write', 'file'],
] as const;
const IN_SETUP_PY = /\b(?:write_to|version_file)["']? *[:=] *["']([^"'\n]+)["']/;
const PLAIN_INNER_PATH = /^(\w[\w.-]*\/)*\w[\w.-]*$/;

/** Files that an install writes among the sources. Git ignores them, so a copy would lack them. */
export function findVersionFiles(project: Project): string[] {
  const tools = tableAt(readManifest(project, 'pyproject.toml'), 'tool');
  const named = [
    ...SETTINGS.map(([table, key]) => tableAt(tools, ...table.split('.'))[key]),
    IN_SETUP_PY.exec(project.read('setup.py'))?.[1],
  ];
  return named
    .filter((path) => typeof path === 'string')
    .map((path) => path.replace(/^\.\//, ''))
    .filter((path) => PLAIN_INNER_PATH.test(path) && !project.files.includes(path));
}
