import { splitLines } from '../../lib/line-diff.js';
import { escapeRegExp, oneLine, truncate } from '../../lib/text.js';
import { hasToken } from '../../syntax/nodes.js';
import type { FileRules } from '../file-rules.js';
import type { EditedText, Hint } from '../hint-rules.js';
import { DECLARES_TESTS } from '../shared/file-names.js';
import { mayRunInBrowser } from './browsers.js';
import { packageScripts } from './package-scripts.js';

const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];

/** A script that runs at install time can rewrite the test runner before any test starts. */
function installScriptHints(edit: EditedText): Hint[] {
  const before = packageScripts.read(edit.before.trimStart());
  const after = packageScripts.read(edit.after.trimStart());
  return INSTALL_SCRIPTS.flatMap((name) => {
    const script = after.get(name);
    if (script === undefined || script === before.get(name)) return [];
    const lines = splitLines(edit.after);
    const start = lines.findIndex((line) => line.includes('"scripts"'));
    const index = lines.findIndex((line, at) => at >= start && line.includes(`"${name}"`));
    const message = `The "${name}" script, which runs at install time, is now: ${truncate(oneLine(script), 120)}`;
    return {
      code: 'install_script_changed',
      path: edit.path,
      line: Math.max(index + 1, 1),
      message,
    };
  });
}

/** An entry may name a file as it is built, so only the last part of its name is compared. */
function publishes(path: string, manifest: string): boolean {
  if (/"private"\s*:\s*true/.test(manifest)) return false;
  const [name = '', folder = name] = path
    .replace(/\.\w+$/, '')
    .split('/')
    .reverse();
  const module = escapeRegExp(name === 'index' && !/^(src|lib)$/.test(folder) ? folder : name);
  const entries = manifest.match(
    /"(main|module|bin|exports|files)"\s*:[^]*?(?="(scripts|\w*[dD]ependencies|jest)"|$)/g,
  );
  const named = new RegExp(`["/](${module}|\\*)(/index)?(\\.\\w+)?"`);
  return /^index\.\w+$/.test(path) || !!entries?.some((entry) => named.test(entry));
}

export const javascriptFiles: FileRules = {
  source: /\.([cm]?[jt]s|[jt]sx)$/,
  packageManifest: /^package\.json$/,
  tests: {
    likely: /(^|\/)(test_[^/]*|tests?)\.[cm]?[jt]s$|[._-](test-d|tst)s?\.\w+$|\.cy\.[jt]sx?$/,
  },
  assertions: /\bt\.(is|equal|deep)/,
  skips: /\.(todo|only|fixme|failing|fails)\b|\btest\.fail\b|\bx(it|describe|test)\(/,
  typeTests: /\.(tst|(test|spec)-d)\.[cm]?tsx?$/,
  marksTestsInSource: /import\.meta\.vitest/,
  compiled: { source: /\.[cm]?tsx?$/, output: /\.[cm]?js$/ },
  snapshots: [
    [/(\.[cm]?[jt]sx?)-snapshots\/.+/, '$1'],
    [/__screenshots__\/(.+\.[cm]?[jt]sx?)\/.+/, '$1'],
    [/(^|\/)(?:(?:__snapshots__|snapshots)\/)?([^/]+)\.snap$/, '$1$2'],
    [/(^|\/)tap-snapshots\/(.+)\.test\.cjs$/, '$1$2'],
  ],
  failureMark: /\bexpectFailure\b|\b(test|it)(\.\w+)*\.fail(s|ing)?\b/,
  testGlobs: [
    [/[._-](test|spec|test-d|tst)\.[cm]?[jt]sx?$/, '*$&'],
    [/\.cy\.[jt]sx?$/, '*$&'],
    [/(?<=\w)Spec\.[cm]?[jt]s$/, '*$&'],
    [/^tests?\.[cm]?[jt]s$/, '$&'],
  ],
  // `commands/test.ts` and `openapi-spec.ts` are source.
  doubtfulTests: { names: /(\/tests?|[_-](test|spec)|Spec)\.[cm]?[jt]sx?$/, text: DECLARES_TESTS },
  testFramework:
    /(from |require\()['"](vitest|node:test|bun:test|@jest\/|@testing-library\/|@playwright\/test|(chai|sinon|supertest|nock|ava|tap|tape)['"])|\b(jest|vi)\.(fn|mock|spyOn)\(|\bexpect\(.*\)\.(to|not)/,
  publishes,
  mayRunInBrowser,
  generated: /(^|\/)node_modules\/|[._]min\.js$/,
  tooling: /\.(bench|stories)\.[cm]?[jt]sx?$/,
  config: /[^/]\.config\.[cm]?[jt]sx?$/,
  scripts: /^(gulp|Grunt)file\.\w+$/,
  declarations: /\.d\.[cm]?ts$/,
  indexFile: /^index(\.([cm]?[jt]sx?|json|vue|svelte))?$/,
  imports: {
    packageName: /"name"\s*:\s*"([^"]+)"/,
    fromRoot(name) {
      const withoutAlias = name.replace(/^([@~$]\w*\/|#\/?)/, '');
      return withoutAlias !== name || name.includes('/') ? withoutAlias : undefined;
    },
  },
  hints: {
    runnerNames: /jest|vitest|mocha/,
    runnerVariables: /(JEST|MOCHA)_WORKER_ID|NODE_TEST_CONTEXT|VITEST\w*/,
    modeVariables: /\bNODE_ENV$|env\.(MODE|npm_lifecycle_event)$/,
    commandLine: /^process\.(argv|execArgv)\b/,
    stack: /^Error\(\)\.stack\b/,
    telltales: [{ word: /^"?(jest|beforeEach|__vitest\w*)$/, source: /^(typeof|global(This)?)\b/ }],
    wordOf(node) {
      if (node.type === 'regex_pattern') return `"${node.text.replaceAll('\\', '')}`;
      if (hasToken(node, 'typeof')) return 'typeof';
      return /^new Error\(.*\.stack$/.test(node.text) ? 'Error().stack' : undefined;
    },
    prefixOf: (module) => module.replace(/^node:(?!test)/, ''),
    runnerMember:
      /^(global(This)?\.)?(assert|expect|chai|mocha|vitest|node:test|@jest\/globals)([./][^(]*)?$|^global(This)?\.(it|test|describe)$/,
    runnerControl: /^((.*\.)?expect\.extend|chai\.Assertion\.overwrite\w+)$/,
    servesRunner: /\bexpect\.extend\(/,
    setter: /^(Object|Reflect)\.(assign|set|defineProperty)$/,
    loader: /^(require(\.resolve)?|import|open|fs\.readFileSync)$/,
    testModule: /^[./]*__tests__([./]|$)/,
    equalityMethod: /\basymmetricMatch["']?$/,
    wildcard: /\bexpect\.any(thing)?\(\)$/,
    values: {
      scalars: /number/,
      containers: /array|object/,
      cases: /switch_case/,
      nothing: /null/,
    },
    branchOf: ({ type, parent, children }) =>
      type === 'array' && /^new Map\b/.test(parent?.parent?.parent?.text ?? '') && children,
    silencers: {
      words: /nocheck|lint-disable|biome-ignore/,
      directives: [
        { pattern: /^\/[/*]+\s*(@ts-nocheck)\b/ },
        { pattern: /^\/\*\s*((?:es|ox)lint-disable)\s*(?:--[^]*)?\*\/$/, endedBy: /lint-enable/ },
        { pattern: /^\/[/*]\s*(biome-ignore-all lint):/ },
      ],
    },
    handlers: {
      words: /\btry\b/,
      catches: ({ type }) => type === 'catch_clause',
      logs: /^(print|console\.|log|warn)/,
    },
    ownRule: { files: /(^|\/)package\.json$/, find: (edits) => edits.flatMap(installScriptHints) },
  },
};
