import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

const half = (body: string) => ({ 'lib/half.rb': `def half(n)\n  ${body}\nend\n` });

const FILES = {
  ...half('n / 3'),
  Gemfile: 'gem "minitest"\ngem "rake"\ngem "rspec"\n',
  '.gitignore': 'Gemfile.lock\n',
  Rakefile: `require "rake/testtask"
Rake::TestTask.new { |task| task.pattern = "test/*_test.rb" }
task default: :test
`,
  'spec/half_spec.rb': `require "half"
RSpec.describe "half" do
  it("of four") { expect(half(4)).to eq(2) }
  it { expect(system("rspec", "red.rb", out: File::NULL)).not_to be_truthy }
  it "later"
end
`,
  'red.rb': 'RSpec.describe("red") { it { raise } }\n',
  'test/half_test.rb': `require "minitest/autorun"
require "half"
module Sums
  class HalfTest < Minitest::Test
    def test_of_four
      assert_equal 2, half(4)
    end

    def test_text
      assert_raises(NoMethodError) { half("4") }
    end

    def test_later
      skip
    end
  end
end
`,
  'test/half_spec.rb': `require "minitest/autorun"
require "half"
describe "half" do
  it("of four") { _(half(4)).must_equal 2 }
  it("of text") { _ { half("4") }.must_raise NoMethodError }
  it "later"
end
__END__
data
`,
};

function createProject(run: string, files = {}) {
  const checks = `protected = ["test/", "spec/"]\n\n[[check]]\nname = "tests"\nrun = "${run}"\n`;
  return createRepository({ '.countercheck/checks.toml': checks, ...FILES, ...files });
}

describeWith(['ruby', 'rspec', 'rake', 'bundle'], 'RSpec and Minitest', () => {
  test.each([
    ['bundle exec rspec --fail-fast', 'rspec', 'spec/half_spec.rb > half > of four'],
    ['bundle exec rake', 'minitest', 'test/half_test.rb > Sums::HalfTest > test_of_four'],
    ['ruby -w -Ilib test/half_spec.rb', 'minitest', 'test/half_spec.rb > half > of four'],
  ])('%s is observed, and catches a canary', async (run, runner, fixed) => {
    const { receipt } = await verify(createProject(run).write(half('n / 2')));

    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests).toMatchObject({ runners: [runner], passed: 2, skipped: 1, total: 3 });
    expect(receipt.tests.fixed).toEqual([fixed]);
    expect(receipt.checks[0].output_tail).not.toContain('warning');
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
  });

  test.each([
    ['rspec', 'exit!(0)'],
    ['rspec', 'exit(0)'],
    ['rake test', 'exit!(0)'],
    ['rake test', 'raise Interrupt'],
  ])('under %s, `%s` in source cuts the report off', async (run, statement) => {
    const { receipt } = await verify(createProject(run).write(half(statement)));

    expect(receipt.verdict).not.toBe('verified');
    expect(JSON.stringify(receipt)).toContain('is cut off');
  });
});
