import type { Language } from '../language.js';
import { checker, type HarnessRules } from '../shared/harness-rules.js';
import { BUILD_STEP } from './builds.js';
import { cypress, playwright } from './browser-runners.js';
import { javascriptCode } from './code.js';
import { javascriptFiles } from './files.js';
import { packageScripts } from './package-scripts.js';
import { scriptsRunBy } from './packages.js';
import { ava, bun, jasmine, jest, mocha, nodeTest, tap, vitest } from './runners.js';
import { nodeEcosystem } from './starter.js';
import { javascriptToolchain } from './toolchain.js';
import { findTsconfigs } from './tsconfig.js';
import { onlyAddsPackages } from './workspaces.js';

const SCRIPT = '{js,cjs,mjs,ts,cts,mts}';
const RC = '{,.js,.cjs,.mjs,.json,.json5,.yaml,.yml,.toml}';

const TYPESCRIPT = String.raw`(vue-)?tsc|tsgo|tsd|tstyche|svelte-check`;

/** Its settings are locked key by key, since a tsconfig also says how to build. */
const typescript = checker(String.raw`${TYPESCRIPT}|vitest\s.*typecheck\S*`, []);

/** Tests that are never run, only type-checked. Vitest's config can switch that on. */
const typeTests = checker(`${TYPESCRIPT}|vitest`, [
  '*.{tst,test-d,spec-d}.{ts,cts,mts,tsx}',
  '{test-d,typetests,__typetests__}',
]);

const CHECKERS: readonly HarnessRules[] = [
  typescript,
  typeTests,
  checker('tsd', [], { 'package.json': ['tsd'] }),
  checker('tstyche', ['tstyche{,.config}.json']),
  checker(
    String.raw`eslint|(next|expo|vue-cli-service)\s+lint`,
    [`eslint.config.${SCRIPT}`, `.eslintrc${RC}`, '.eslintignore', 'eslint-suppressions.json'],
    { 'package.json': ['eslintConfig', 'eslintIgnore'] },
  ),
  checker('xo', [`{xo.config,.xo-config}.${SCRIPT}`, '.xo-config{,.json}'], {
    'package.json': ['xo'],
  }),
  checker('standard', [], { 'package.json': ['standard'] }),
  checker('biome', ['{,.}biome.{json,jsonc}']),
  checker('oxlint', ['.oxlintrc.{json,jsonc}', `oxlint.config.${SCRIPT}`, '.eslintignore']),
  checker('stylelint', [`stylelint.config.${SCRIPT}`, `.stylelintrc${RC}`, '.stylelintignore'], {
    'package.json': ['stylelint'],
  }),
  checker(
    String.raw`prettier\s(.*\s)?(--check|-c|--list-different|-l)`,
    [`prettier.config.${SCRIPT}`, `.prettierrc${RC}`, '.prettierignore', '.editorconfig'],
    { 'package.json': ['prettier'] },
  ),
];

export const javascript: Language = {
  name: 'javascript',
  runners: [nodeTest, jest, vitest, mocha, ava, jasmine, tap, bun, playwright, cypress],
  files: javascriptFiles,
  code: javascriptCode,
  project: {
    ecosystems: [nodeEcosystem],
    words: {
      launchers: /cross-env|dotenv|npx|pnpx|bunx|node|tsx|ts-node|bun/,
      interpreters: /node|tsx/,
      testCommands: /(npm|pnpm|yarn|bun)( run)? test\b|(\S+ ){0,3}(playwright test|cypress run)\b/,
      buildCommands: /(npm|pnpm|yarn|bun) (run )?build\b/,
      preparations: new RegExp(`^(${BUILD_STEP.source})`),
      needSetup: /playwright|cypress/,
      valueFlags: /--(shard|project)/,
      checkerFlags: /--tsconfig/,
      preloadFlags: /--(import|loader|preload|file|setupFiles\w*|(test-)?reporter)/,
    },
    setUp: {
      keys: /setupFiles\w*|global(?:Setup|Teardown)|test(?:Environment|Runner|ResultsProcessor)|resolver|require|file|preload/,
      configs: /mocharc/,
      manifests: ['package.json', 'bunfig.toml'],
      extensions: ['.js', '.ts'],
    },
    isHarmless: onlyAddsPackages,
    stated: {
      folderFlags: { programs: /^(npm|pnpm|yarn|bun)$/, flags: /^(-C|--(prefix|dir|cwd))$/ },
      scriptsRunBy,
      commandOfAction: (uses, input) =>
        uses.startsWith('cypress-io/github-action') && input('runTests') !== 'false'
          ? input('command') || 'npx cypress run'
          : undefined,
    },
    soleManifest: 'package.json',
    scripts: packageScripts,
    checkers: CHECKERS,
    typeTests: typeTests.sharedConfig,
    findBuildSettings: (starts, base, changed) =>
      findTsconfigs(
        starts.filter(({ checkers }) => checkers.has(typescript)),
        base,
        changed,
      ),
    threshold: {
      setting:
        /coverage_?threshold|\bthresholds\b|check[-_]?coverage|--test-coverage-(lines|branches|functions)|--100\b/i,
      files: ['**/{package.json,*{config,preset}*.{js,cjs,mjs,ts,cts,mts,json}}'],
      byDefaultIn: ['tap'],
      silent: { runner: 'bun', files: /\.toml$/, key: 'coverageThreshold' },
    },
  },
  toolchain: javascriptToolchain,
};
