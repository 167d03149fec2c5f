import type { Runner } from '../runner.js';
import { rakeTask, RUBY_CONFIG, rubyObserver } from './attach.js';
import { lookUp, plantRubyCanary } from './canary.js';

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
