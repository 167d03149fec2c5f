import type { Language } from '../language.js';
import type { Ecosystem, ScriptRules } from '../project-rules.js';
import { DECLARES_TESTS } from '../shared/file-names.js';
import { checker } from '../shared/harness-rules.js';
import { lintAndTests, type Project, type StarterCheck } from '../shared/starter.js';
import { checkFor, type Reader, sift, textOf } from '../shared/stated.js';
import { readManifest, scriptsIn, tableAt } from '../shared/tables.js';
import { phpunit } from './runners.js';

const CONFIGS = ['phpunit.xml', 'phpunit.xml.dist', 'phpunit.dist.xml'];
const RUNNER = /(^|[\s/])((simple-)?phpunit|pest|paratest|artisan test)( |$)/;
const LINTER = /(^|[\s/])(phpstan|psalm|phpcs|php-cs-fixer|pint|parallel-lint|rector|phpmd)( |$)/;
const SCRIPT_CALL = /^composer (?:run(?:-script)? )?(?!exec)(\S+)/;
const MAY_CALL_SCRIPT = /(?:^|[\s/])composer(?:\.phar)?\s+(?:(?:-\S+|run|run-script)\s+)*(\w\S*)/;
const INSTALL_EVENTS = [
  'pre-install-cmd',
  'post-install-cmd',
  'post-update-cmd',
  'post-autoload-dump',
];
/** A report of coverage fails no test, and needs an extension that is seldom installed. */
const COVERAGE_REPORT = /^--coverage-(clover|cobertura|crap4j|html|php|xml)$/;

/** The shell commands that a script comes down to. In its list of steps, `@name` runs another script. */
function stepsOf(project: Project, name: string, seen: readonly string[] = []): string[] {
  const steps = scriptsIn(project.read('composer.json')).get(name) ?? [];
  return (seen.includes(name) ? [] : steps).flatMap((step) => {
    const called = /^(?:@?composer |@)([\w:.-]+)$/.exec(step)?.[1];
    if (called) return stepsOf(project, called, [...seen, name]);
    return /^[\w\\]+::\w+$/.test(step)
      ? []
      : step.replace(/^@putenv /, 'export ').replace(/^@/, '');
  });
}

const startsTests = (project: Project, name: string): boolean =>
  stepsOf(project, name).some((step) => RUNNER.test(step));

function scriptChecks(project: Project, call: string): StarterCheck[] {
  const steps = stepsOf(project, SCRIPT_CALL.exec(call)?.[1] ?? '');
  const lints = steps.filter((step) => LINTER.test(step) && !RUNNER.test(step));
  const chain = (commands: string[]): string =>
    ['export PATH="$PWD/vendor/bin:$PATH"', ...commands].join(' && ');
  const script = project.isInstalled('composer') ? `COMPOSER_PROCESS_TIMEOUT=0 ${call}` : null;
  if (lints.length === 0) return [{ name: 'tests', run: script ?? chain(steps) }];
  return lintAndTests(script, {
    lint: chain(lints),
    rest: chain(steps.filter((step) => !lints.includes(step))),
    lintsFirst: lints.every((step, at) => steps[at] === step),
  });
}

/** A matrix may name each version's program, and a machine has one. */
const withoutLauncher = (words: readonly string[]): readonly string[] =>
  words.map((word, at) => (at === 0 ? word.replace(/^php[\d.]+$/, 'php') : word));

function readerFor(project: Project, bin: string): Reader {
  return (command) => {
    const given = withoutLauncher(command.words);
    const text = textOf({ words: given });
    const script = SCRIPT_CALL.exec(text)?.[1];
    const isDirect =
      /^(php |composer exec |\S*(phpunit|pest|paratest)\b)/.test(text) && RUNNER.test(text);
    if (!(script ? startsTests(project, script) : isDirect)) return null;
    const words = given.map((word, at) => (at === 0 && word === 'phpunit' ? bin + word : word));
    return sift(words, /^--coverage-text/, COVERAGE_REPORT);
  };
}

const ecosystem: Ecosystem = {
  rank: 8,
  manifests: ['composer.json'],
  detect(project, _, stated) {
    if (!project.files.includes('composer.json')) return null;
    const packages = Object.keys(tableAt(readManifest(project, 'composer.json'), 'require-dev'));
    const config = CONFIGS.find((name) => project.files.includes(name));
    const isScripted = startsTests(project, 'test');
    const isPest = packages.includes('pestphp/pest');
    const isRequired = isPest || packages.some((name) => /phpunit/.test(name));
    if (!config && !isScripted && !isRequired) return null;

    const isGlobal = !isRequired && !project.exists('vendor/bin/phpunit') && packages.length === 0;
    const bin = isGlobal ? '' : 'vendor/bin/';
    const chosen = stated.choose(readerFor(project, bin)).flatMap((command) =>
      SCRIPT_CALL.test(textOf(command))
        ? scriptChecks(project, textOf(command)).map(({ run, ...check }) => ({
            ...checkFor(command, run),
            ...check,
          }))
        : checkFor(command),
    );
    const run = bin + (isPest ? 'pest' : `phpunit${config ? '' : ' tests'}`);
    const usual = isScripted
      ? scriptChecks(project, 'composer test').map((check) => ({
          ...check,
          source: 'composer.json',
        }))
      : [{ name: 'tests', run, source: config }];
    // The set-up has the network, so no test may run in it.
    const flag = INSTALL_EVENTS.some((name) => startsTests(project, name)) ? ' --no-scripts' : '';
    return {
      tool: isPest ? 'Pest' : 'PHPUnit',
      checks: chosen.length > 0 ? chosen : usual,
      setup: [{ run: `composer install --no-interaction --no-progress${flag}` }],
      link: ['vendor'],
      steps: [{ uses: 'shivammathur/setup-php@v2', with: { coverage: 'none' } }],
    };
  },
};

const composerScripts: ScriptRules = {
  manifest: 'composer.json',
  installed: /node_modules\/|vendor\//,
  read: (manifest) =>
    new Map(
      [...scriptsIn(manifest)].map(([name, steps]) => [
        name,
        steps.join(' && ').replace(/(?<=^|&& )@(?!php |composer |putenv )/g, 'composer '),
      ]),
    ),
  calledBy: (command) => MAY_CALL_SCRIPT.exec(command)?.slice(1) ?? [],
  withHooks: (name) => [name],
};

export const php: Language = {
  name: 'php',
  runners: [phpunit],
  files: {
    source: /\.php$/,
    packageManifest: /^composer\.json$/,
    testFramework: /\b(PHPUnit\\|Mockery\b)/,
    publishes: (path) => path.startsWith('src/'),
    testGlobs: [[/(?<=\w)Test\.php$/, '*$&']],
    doubtfulTests: { names: /Test\.php$/, text: DECLARES_TESTS },
    hints: {
      runnerNames: /phpunit/,
      stack: /^debug_backtrace\b/,
      telltales: [{ word: /phpunit/i, source: /^(defined|class_exists)$/ }],
    },
  },
  code: null,
  project: {
    ecosystems: [ecosystem],
    stated: { withoutLauncher },
    words: { interpreters: /php/, valueFlags: /--testsuite/, preloadFlags: /--bootstrap/ },
    setUp: { keys: /bootstrap/, configs: /phpunit/ },
    soleManifest: 'composer.json',
    scripts: composerScripts,
    checkers: [
      checker(String.raw`phpstan(\.phar)?`, ['{,.}phpstan*.neon{,.dist}', 'phpstan-baseline.php']),
      checker('psalm', ['psalm{,-baseline}.xml{,.dist}']),
      checker('phpcs', ['{,.}phpcs.xml{,.dist}']),
    ],
  },
  toolchain: {
    manifests: {
      globs: ['**/{composer.json,composer.lock}'],
      installerKeys: { 'composer.json': 'require require-dev repositories replace conflict' },
      installs: /\bcomposer install\b/,
      canBeStale: ({ folders }) => folders.some((folder) => folder.includes('vendor')),
    },
    errors: {
      missingCode: [/\b(to undefined function|Class "[^"]*" not found)/],
      unresolvedPackage: [/vendor\/autoload\.php/],
    },
    planters: [[/\.php$/, phpunit]],
  },
};
