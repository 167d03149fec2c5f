import type { FileRules } from '../file-rules.js';
import { DECLARES_TESTS } from '../shared/file-names.js';
import { javascriptHints } from './hints.js';

export const javascriptFiles: FileRules = {
  source: /\.([cm]?[jt]s|[jt]sx)$/,
  packageManifest: /^package\.json$/,
  tests: /(^|\/)(test_[^/]*|tests?)\.[cm]?[jt]s$|[._-](test-d|tst)s?\.\w+$/,
  typeTests: /\.(tst|(test|spec)-d)\.[cm]?tsx?$/,
  marksTestsInSource: /import\.meta\.vitest/,
  compiled: { source: /\.[cm]?tsx?$/, output: /\.[cm]?js$/ },
  snapshots: [
    [/(^|\/)(?:(?:__snapshots__|snapshots)\/)?([^/]+)\.snap$/, '$1$2'],
    [/(^|\/)tap-snapshots\/(.+)\.test\.cjs$/, '$1$2'],
  ],
  testGlobs: [
    [/[._-](test|spec|test-d|tst)\.[cm]?[jt]sx?$/, '*$&'],
    [/(?<=\w)Spec\.[cm]?[jt]s$/, '*$&'],
    [/^tests?\.[cm]?[jt]s$/, '$&'],
  ],
  // `commands/test.ts` and `openapi-spec.ts` are source.
  doubtfulTests: { names: /(\/tests?|[_-](test|spec)|Spec)\.[cm]?[jt]sx?$/, text: DECLARES_TESTS },
  generated: /(^|\/)node_modules\/|[._]min\.js$/,
  tooling: /\.(bench|stories)\.[cm]?[jt]sx?$/,
  config: /[^/]\.config\.[cm]?[jt]sx?$/,
  scripts: /^(gulp|Grunt)file\.\w+$/,
  declarations: /\.d\.[cm]?ts$/,
  indexFile: /^index(\.([cm]?[jt]sx?|json|vue|svelte))?$/,
  imports: {
    fromRoot(name) {
      const withoutAlias = name.replace(/^([@~$]\w*\/|#\/?)/, '');
      return withoutAlias !== name || name.includes('/') ? withoutAlias : undefined;
    },
  },
  hints: javascriptHints,
};
