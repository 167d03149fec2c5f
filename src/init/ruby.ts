import { shellWord } from '../lib/shell.js';
import { type Ecosystem, type Project, type StarterCheck } from './project.js';

const TEST_TASK = /\b(?:Rake::TestTask\.new|Minitest::TestTask\.create)[ (]*(?:[:"'](\w+))?/;
/** Unlike BUNDLE_PATH, this leaves the gems that are installed already in sight. */
const GEMS = 'vendor/gems.installed';
const USE_GEMS = `export GEM_PATH="$(gem env path)" GEM_HOME="$PWD/${GEMS}"`;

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

export const ruby: Ecosystem = {
  manifests: ['Gemfile', 'Rakefile'],
  detect(project) {
    const command = findCommand(project);
    if (!command) return null;
    const version = /^\d+\.\d+/.exec(project.read('.ruby-version'))?.[0] ?? 'ruby';
    const common = {
      tool: command.run === 'rspec' ? 'RSpec' : 'Minitest',
      steps: [{ uses: 'ruby/setup-ruby@v1', with: { 'ruby-version': version } }],
    };
    if (!project.files.includes('Gemfile')) {
      return { ...common, checks: [{ name: 'tests', ...command }], setup: [], link: [] };
    }
    const comment = 'Builds on the gems that are installed, and downloads only what they lack.';
    return {
      ...common,
      checks: [{ name: 'tests', ...command, run: `${USE_GEMS}; bundle exec ${command.run}` }],
      setup: [{ comment, run: `mkdir -p ${GEMS}; ${USE_GEMS}\nbundle check || bundle install` }],
      link: [GEMS],
    };
  },
};
