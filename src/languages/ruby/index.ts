import { shellWord } from '../../lib/shell.js';
import type { Language } from '../language.js';
import type { Ecosystem } from '../project-rules.js';
import { checker } from '../shared/harness-rules.js';
import { type Project, type StarterCheck, within } from '../shared/starter.js';
import { checkFor, type Reader, textOf } from '../shared/stated.js';
import { minitest, rspec } from './runners.js';

const TEST_TASK = /\b(?:Rake::TestTask\.new|Minitest::TestTask\.create)[ (]*(?:[:"'](\w+))?/;
/** Unlike BUNDLE_PATH, this leaves the gems that are installed already in sight. */
const GEMS = 'vendor/gems.installed';
const useGems = (path: string): string =>
  `export GEM_PATH="$(gem env path)" GEM_HOME="$PWD"/${shellWord(within(path, GEMS))}`;

const readCommand: Reader = (command, startsRunner) => {
  const words = command.words.slice(textOf(command).startsWith('bundle exec ') ? 2 : 0);
  const text = textOf({ words });
  const isRuby = /^((\.\/)?bin\/)?(rake|rails|rspec|ruby)( |$)/.test(text);
  return isRuby && (startsRunner(text) || /(rake|rake (default|ci))$/.test(text))
    ? { words }
    : null;
};

function findCommand(project: Project): Pick<StarterCheck, 'run' | 'source'> | null {
  const has = (pattern: RegExp): boolean => project.files.some((path) => pattern.test(path));
  const rakefile = project.read('Rakefile');
  const task = TEST_TASK.exec(rakefile);
  const namesRSpec = project.files.includes('.rspec') ? '.rspec' : undefined;
  if (task && !namesRSpec) return { run: `rake ${task[1] ?? 'test'}`, source: 'Rakefile' };
  if (has(/^spec\/.*_spec\.rb$/)) {
    return {
      run: 'rspec',
      source: namesRSpec ?? (/RSpec/.test(rakefile) ? 'Rakefile' : undefined),
    };
  }
  if (!has(/^test\/(.*\/)?(test_[^/]*|[^/]*_test)\.rb$/)) return null;
  if (project.files.includes('bin/rails')) return { run: 'rails test', source: 'bin/rails' };
  const load = 'Dir["./test/**/{test_*,*_test}.rb"].each { |file| require file }';
  return { run: `ruby -Ilib -Itest -e ${shellWord(load)}` };
}

const ecosystem: Ecosystem = {
  rank: 7,
  manifests: ['Gemfile', 'Rakefile'],
  detect(project, _, stated) {
    const command = findCommand(project);
    if (!command) return null;
    const version = /^\d+\.\d+/.exec(project.read('.ruby-version'))?.[0] ?? 'ruby';
    const common = {
      tool: command.run === 'rspec' ? 'RSpec' : 'Minitest',
      steps: [{ uses: 'ruby/setup-ruby@v1', with: { 'ruby-version': version } }],
    };
    const isBundled = project.files.includes('Gemfile');
    const start = (run: string, isWrapper = false): string =>
      isBundled ? `${useGems('')}; ${isWrapper ? '' : 'bundle exec '}${run}` : run;
    const chosen = stated
      .choose(readCommand)
      .map((each) => checkFor(each, start(textOf(each), each.isWrapper)));
    const checks =
      chosen.length > 0 ? chosen : [{ name: 'tests', ...command, run: start(command.run) }];
    if (!isBundled) return { ...common, checks };
    const comment = 'Builds on the gems that are installed, and downloads only what they lack.';
    return {
      ...common,
      checks,
      setup: [{ comment, run: `mkdir -p ${GEMS}; ${useGems('')}\nbundle check || bundle install` }],
      link: [GEMS],
      activate: useGems,
    };
  },
};

export const ruby: Language = {
  name: 'ruby',
  runners: [rspec, minitest],
  files: {
    source: /\.rb$/,
    packageManifest: /^Gemfile$/,
    failureMark: /^\s*pending\b|, (pending:|:pending\b)/m,
    testFramework:
      /^\s*require ['"](minitest|rspec|test\/unit|test_helper)|\b(Minitest|RSpec|FactoryBot)(::|\.)|::TestCase\b|^\s*(assert|refute)_\w+ |\bexpect\(.*\)\.to\b/m,
    publishes: (path, manifest) => /^gemspec\b/m.test(manifest) && path.startsWith('lib/'),
    testGlobs: [
      [/_(test|spec)\.rb$/, '*$&'],
      [/^test_.*\.rb$/, 'test_*.rb'],
    ],
    hints: {
      runnerNames: /rspec|minitest/,
      modeVariables: /\b(RAILS|RACK)_ENV$/,
      telltales: [{ word: /rspec|minitest/i, source: /^defined\??$/ }],
    },
  },
  code: null,
  project: {
    ecosystems: [ecosystem],
    words: {
      interpreters: /ruby/,
      preparations: /\b(assets:precompile|parallel:(create|setup|prepare))\b/,
      repeaters: /rake/,
      machineVariables: /BUNDLE_?\w+/,
    },
    checkers: [
      checker('rubocop|standardrb', ['.rubocop{,.yml,_todo.yml}', '.standard{,_todo}.yml']),
    ],
    threshold: { setting: /minimum_coverage/i, files: ['**/{.simplecov,*_helper.rb}'] },
  },
  toolchain: {
    settings: 'RBENV_VERSION GEM_PATH',
    pathVariables: 'GEM_HOME',
    homes: { RBENV_ROOT: ({ home }) => `${home}/.rbenv` },
    sharedFromHome: ['.gem/ruby', '.local/share/gem/ruby'],
    manifests: { globs: ['**/{Gemfile,Gemfile.lock,*.gemspec}'] },
    errors: {
      missingCode: [/\b(uninitialized constant|cannot load such file)/],
      unresolvedPackage: [/Could not find (gem|\S+ in (locally|any))/],
    },
    planters: [
      [/_spec\.rb$/, rspec],
      [/\.rb$/, minitest],
    ],
  },
};
