import path from 'node:path';
import type { Observer, Runner } from '../runner.js';
import { lookUp, plantRubyCanary } from './canary.js';

/** Ruby's tests are usually started through Rake, and measured by SimpleCov. */
export const RUBY_CONFIG = ['**/{Rakefile,rakefile}{,.rb}', '**/{rakelib,.simplecov}'];

/** Matches Rake with its default task, or with one of these among its tasks. */
export const rakeTask = (names: string): string =>
  String.raw`(^|[\s/])rake((\s+(-\S+|\S+=\S*))*\s*$|\s(.*\s)?(\S+:)?(${names}|default|ci)([:\s]|$))`;

export const rubyObserver: Observer = {
  shims: [],
  variables(observers, env) {
    // The path is given whole, because Ruby would not start if a command replaced RUBYLIB.
    const option = `-r${path.join(observers, 'ruby/countercheck.rb')}`;
    const own = env.RUBYOPT ?? '';
    // RUBYOPT has no way to quote a space.
    if (/\s/.test(option) || own.includes(option)) return {};
    return { RUBYOPT: `${option} ${own}`.trim() };
  },
};

/** Arguments that fail each assertion. */
const ASSERTIONS = {
  assert: '($a.include?($b))',
  'refute assert_not': '($a.include?($a))',
  'assert_equal assert_same assert_match assert_includes': '($a, $b)',
  'refute_equal assert_not_equal refute_match assert_no_match refute_includes': '($a, $a)',
  'assert_nil assert_empty': '($a)',
  'refute_nil assert_not_nil': '(nil)',
  refute_empty: '([])',
  'assert_in_delta assert_in_epsilon': '($m, $n)',
  'assert_kind_of assert_instance_of': '(String, $m)',
  assert_predicate: '($a, :empty?)',
  refute_predicate: '([], :empty?)',
  assert_operator: '($m, :>, $n)',
  'assert_raises assert_raise': '(ArgumentError) { $a }',
};

/** The subject and the arguments that fail each expectation of the spec style. */
const EXPECTATIONS: Record<string, readonly [subject: string, args: string]> = {
  'must_equal must_match must_include must_be_same_as': ['$a', '($b)'],
  'wont_equal wont_match wont_include': ['$a', '($a)'],
  'must_be_nil must_be_empty': ['$a', ''],
  wont_be_nil: ['nil', ''],
  'must_be_close_to must_be_within_delta': ['$m', '($n)'],
  'must_be_kind_of must_be_instance_of': ['$m', '(String)'],
  must_raise: ['proc { $a }', '(ArgumentError)'],
};

function statementsIn(source: string): string[] {
  // Before Minitest 5.6, expectations were called on the subject itself.
  const wrapper = /\b(_|expect|value) ?[({]/.exec(source)?.[1] ?? '';
  return (source.match(/\b(assert|refute|must|wont)\w*/g) ?? []).flatMap((name) => {
    const [args, expectation] = [lookUp(ASSERTIONS, name), lookUp(EXPECTATIONS, name)];
    if (expectation) return `${wrapper}(${expectation[0]}).${name}${expectation[1]}`;
    return args ? name + args : [];
  });
}

export const minitest: Runner = {
  name: 'minitest',
  starts: /minitest/,
  summary: /[1-9]\d* runs, \d+ assertions, \d+ failures, \d+ errors, \d+ skips/,
  command: new RegExp(
    String.raw`(^|[\s/])(rails\s+test\b|minitest(\s|$)|ruby\s.*(\btest/|_test\.rb|\btest_\S*\.rb|minitest))|${rakeTask('tests?')}`,
  ),
  config: ['**/{test,spec}/{test,minitest}_helper.rb'],
  sharedConfig: [...RUBY_CONFIG, '**/test/{helper.rb,support}'],
  // Minitest loads any file of that name on the load path as a plugin.
  shadows: ['{lib,test}/{minitest,minitest/{autorun,test,spec,assertions,*_plugin}}.rb'],
  manifestKeys: {},
  observer: rubyObserver,
  plantCanary(site) {
    const { source, tests, randomWord } = site;
    // The tests go into the file's own class, where an assertion may have been replaced.
    const owner = tests
      .map((id) => id.split(' > ')[1] ?? '')
      .find((name) => {
        const last = /^(?:[A-Z]\w*::)*([A-Z]\w*)$/.exec(name)?.[1];
        return last && new RegExp(String.raw`^\s*class ([\w:]*::)?${last}\b`, 'm').test(source);
      });
    if (!owner && !/^describe\b/m.test(source)) return Promise.resolve(null);
    return Promise.resolve(
      plantRubyCanary(site, {
        used: statementsIn(source),
        fallback: 'assert_equal($a, $b)',
        group: owner ? `class ${owner}` : `describe "${randomWord()}" do`,
        test: (word) => (owner ? `def test_handles_${word}` : `it "handles ${word}" do`),
      }),
    );
  },
};

/** A subject that fails the matcher, one that fails its negation, and the matcher's arguments. */
const MATCHERS: Record<string, readonly [fails: string, holds: string, args: string]> = {
  'eq eql include match start_with end_with': ['($a)', '($b)', '($b)'],
  'be equal': ['($m)', '($n)', '($n)'],
  contain_exactly: ['([$a])', '([$b])', '($b)'],
  match_array: ['([$a])', '([$b])', '([$b])'],
  have_attributes: ['([$a])', '([$a, $b])', '(size: 2)'],
  have_key: ['($a => $m)', '($b => $m)', '($b)'],
  'be_a be_an be_kind_of be_instance_of be_an_instance_of': ['($m)', '($a)', '(String)'],
  be_within: ['($m)', '($n)', '(0.5).of($n)'],
  be_truthy: ['(nil)', '($a)', ''],
  'be_nil be_falsey be_falsy': ['($a)', '(nil)', ''],
  be_empty: ['([$a])', '([])', ''],
  'raise_error raise_exception': [' { $a }', '', '(ArgumentError)'],
};

function statementFor([, verb = '', matcher]: RegExpMatchArray): string[] {
  const [fails, holds, args] = lookUp(MATCHERS, matcher) ?? [];
  const subject = verb.includes('not') ? holds : fails;
  if (!subject) return [];
  if (!verb.startsWith('should')) return [`expect${subject}.${verb} ${matcher}${args}`];
  return [`${subject.startsWith(' {') ? 'proc' : ''}${subject}.${verb} ${matcher}${args}`];
}

export const rspec: Runner = {
  name: 'rspec',
  starts: /rspec/,
  summary: /[1-9]\d* examples?, \d+ failures?(, \d+ pending)?/,
  command: new RegExp(String.raw`(^|[\s/])(parallel_)?rspec(\s|$)|${rakeTask('r?specs?')}`),
  config: ['**/.rspec{,-local,_parallel}', '**/spec/{spec,rails}_helper.rb'],
  sharedConfig: [...RUBY_CONFIG, '**/spec/support'],
  shadows: ['{lib,spec}/{rspec,rspec/{core,expectations,mocks,support}}.rb'],
  manifestKeys: {},
  observer: rubyObserver,
  plantCanary(site) {
    const uses = site.source.matchAll(/\.(to|not_to|to_not|should|should_not)[ (]+(\w+)/g);
    return Promise.resolve(
      plantRubyCanary(site, {
        used: [...uses].flatMap(statementFor),
        fallback: 'raise $a',
        group: `RSpec.describe "${site.randomWord()}" do`,
        test: (word) => `it "handles ${word}" do`,
      }),
    );
  },
};
