import { shellWord } from '../../lib/shell.js';
import type { Project } from '../shared/starter.js';
import { readManifest, tableAt } from '../shared/tables.js';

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

const TEST_GROUPS = ['test', 'tests', 'testing', 'dev'];
const TEST_FILES = [
  /^(tests?\/requirements|requirements[-_/]test(s|ing)?|tests?[-_]requirements)\.txt$/,
  /^(requirements[-_/]dev|dev[-_]requirements)\.txt$/,
];

function firstGroup(table: Record<string, unknown>): string | undefined {
  return TEST_GROUPS.find((name) => name in table);
}

function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** What a Python project says that its tests need. */
export interface Requirements {
  readonly extra: string | undefined;
  readonly group: string | undefined;
  /** The arguments of `pip install`. */
  readonly pip: readonly string[];
  /** Its requirements are only in pyproject.toml, and pip cannot build it to find them. */
  readonly isUnbuildable: boolean;
  /** The packages of a dependency group, as arguments of `pip install`. */
  inGroup(name: string): string[];
  /** Whether it asks for this package. */
  names(name: string): boolean;
  /** Whether it installs commands, which its tests may start by name. */
  readonly hasCommands: boolean;
}

export function readRequirements(project: Project): Requirements {
  const manifest = readManifest(project, 'pyproject.toml');
  const metadata = tableAt(manifest, 'project');
  const poetry = tableAt(manifest, 'tool', 'poetry');
  const [extras, groups] = [
    tableAt(metadata, 'optional-dependencies'),
    tableAt(manifest, 'dependency-groups'),
  ];
  const legacy = project.read('setup.py') + project.read('setup.cfg');
  const legacyExtra = /extras_require/.test(legacy)
    ? TEST_GROUPS.find((name) => new RegExp(`["']${name}["']: *\\[|^${name} *=`, 'm').test(legacy))
    : undefined;
  const [extra, group] = [firstGroup(extras) ?? legacyExtra, firstGroup(groups)];

  const testFile = TEST_FILES.flatMap((name) => project.files.filter((path) => name.test(path)));
  const files = ['requirements.txt', ...testFile.slice(0, 1)].filter(
    (path) => project.files.includes(path) && /^[^#\s]/m.test(project.read(path)),
  );
  // Older pips cannot install a group by its name.
  const named = [
    ...strings(groups[group ?? '']),
    ...Object.keys(
      tableAt(poetry, 'group', firstGroup(tableAt(poetry, 'group')) ?? '', 'dependencies'),
    ),
    ...Object.keys(tableAt(poetry, 'dev-dependencies')),
  ];
  const hasCommands =
    'scripts' in metadata || 'scripts' in poetry || /console_scripts/.test(legacy);
  const topPackages = project.files.filter((path) => /^(?!tests?\/)\w+\/__init__\.py$/.test(path));
  // Left to guess, setuptools refuses a project with several packages, as most applications are.
  const isRefused =
    topPackages.length > 1 &&
    legacy === '' &&
    !/^\[(build-system|tool\.setuptools)/m.test(project.read('pyproject.toml'));
  const isUnbuildable =
    'dependencies' in metadata && (isRefused || poetry['package-mode'] === false);
  const isPackage = !isUnbuildable && poetry['package-mode'] !== false;
  const installsItself =
    hasCommands ||
    extra !== undefined ||
    strings(metadata.dependencies).length > 0 ||
    'entry-points' in metadata ||
    findVersionFiles(project).length > 0 ||
    Object.keys(tableAt(poetry, 'dependencies')).some((name) => name !== 'python') ||
    /install_requires|ext_modules/.test(legacy);
  const declared = [
    ...named,
    ...files.map((path) => project.read(path)),
    ...strings(extras[extra ?? '']),
    ...strings(metadata.dependencies),
    ...strings(tableAt(manifest, 'tool', 'uv')['dev-dependencies']),
  ];
  return {
    extra,
    group,
    hasCommands,
    pip: [
      ...(installsItself && isPackage ? ['-e', extra ? `.[${extra}]` : '.'] : []),
      ...files.flatMap((path) => ['-r', path]),
      ...named,
      ...(isPackage
        ? []
        : Object.keys(tableAt(poetry, 'dependencies')).filter((name) => name !== 'python')),
    ].map(shellWord),
    isUnbuildable,
    inGroup: (name) => strings(groups[name]).map(shellWord),
    names: (name) => declared.some((text) => new RegExp(`^${name}(?![\\w-])`, 'm').test(text)),
  };
}
