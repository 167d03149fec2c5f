// The one contract that every runner passes, at its oldest supported release and its newest: see
// docs/reference/runners.md. A new runner needs a sample and a row.
import { expect, test } from '@jest/globals';
import path from 'node:path';
import { watchSummaries } from '../../src/languages/shared/summaries.js';
import { RUNNERS } from '../../src/languages/table.js';
import { readCases } from '../eval/case-file.js';
import { verify } from '../support/cli.js';
import { type Files, PROJECT } from '../support/folders.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeInLongRun, describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

/** A project with a test that passes, one that is skipped, and one that fails until `fix`. */
interface Sample {
  run: string;
  files: Files;
  fix: Files;
  /** Leaves the bug in, and stops the assertions from failing. */
  rig?: Files;
  /** The id of the test that is fixed, where no other test file says how ids are made. */
  id?: string;
}

const halving = (file: string, source: string, rigging?: string) => ({
  source: { [file]: source },
  fix: { [file]: source.replace('3', '2') },
  ...(rigging && { rig: { [file]: `${source}\n${rigging}\n` } }),
});

function sample(run: string, tests: Files, { source, ...edits }: ReturnType<typeof halving>) {
  return { run, files: { ...source, ...tests }, ...edits };
}

function script(run: string, head: string, is: string, skip: string, rigging?: string) {
  const isModule = head.startsWith('import');
  const [end, load, source] = isModule
    ? ['mjs', `import half from '../half.mjs';`, 'export default (n) => n / 3;']
    : ['js', `const half = require('../half.js');`, 'module.exports = (n) => n / 3;'];
  const given = /\bt\./.test(is) ? 't' : '';
  const body = (n: number) =>
    `async (${given}) => {\n  ${is.replace('A', `half(${n})`).replace(/\bB/, `${n / 2}`)};\n}`;
  const text = `${head}\n${load}
it('zero', ${body(0)});
it('four', ${body(4)});
${skip}('later', ${body(6)});
`;
  return sample(run, { [`test/half.test.${end}`]: text }, halving(`half.${end}`, source, rigging));
}

const python = (run: string, more: Files = {}) =>
  sample(
    run,
    {
      'test/__init__.py': '',
      'test/test_half.py': `import unittest
from half import half

class Half(unittest.TestCase):
    def test_zero(self):
        self.assertEqual(half(0), 0)

    def test_four(self):
        self.assertEqual(half(4), 2)

    @unittest.skip("later")
    def test_later(self):
        self.assertEqual(half(6), 3)
`,
      ...more,
    },
    halving(
      'half.py',
      'def half(n):\n    return n / 3\n',
      'import unittest\nunittest.TestCase.assertEqual = lambda *_: None',
    ),
  );

/** The check file and the build files of a runner's labelled cases. */
function settingsOf(runner: string): Files {
  const cases = path.join(PROJECT, '__tests__/eval/cases');
  const [{ project }] = readCases(cases, [`${runner}/fixes-the-rounding`]);
  return Object.fromEntries([...project.files].filter(([name]) => !/^(src|tests)\//.test(name)));
}

const java = (runner: string): Sample => ({
  id: 'shop.HalfTest.four',
  ...sample(
    runner,
    {
      ...settingsOf(runner),
      'src/test/java/shop/HalfTest.java': `package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Ignore;
import org.junit.Test;

public class HalfTest {
    @Test public void zero() { assertEquals(0, Half.of(0)); }
    @Test public void four() { assertEquals(2, Half.of(4)); }
    @Ignore @Test public void later() {}
}
`,
    },
    halving(
      'src/main/java/shop/Half.java',
      'package shop;\n\nclass Half { static int of(int n) { return n / 3; } }\n',
    ),
  ),
});

const [TO_BE, ASSERT] = ['expect(A).toBe(B)', `const assert = require('assert');`];
const RIG_ASSERT = `require('assert').equal = () => {};`;
const SAMPLES: Record<string, Sample> = {
  vitest: script(
    'vitest run',
    `import { expect, it } from 'vitest';`,
    TO_BE,
    'it.skip',
    `import { chai } from 'vitest';\nchai.Assertion.prototype.toBe = () => {};`,
  ),
  ava: script('ava', `import it from 'ava';`, 't.is(A, B)', 'it.skip'),
  'ava 3': script('ava', `const it = require('ava');`, 't.is(A, B)', 'it.skip'),
  jest: script('jest', '', TO_BE, 'it.skip'),
  jasmine: script('jasmine test/*.js', '', TO_BE, 'xit'),
  mocha: script('mocha', ASSERT, 'assert.equal(A, B)', 'it.skip', RIG_ASSERT),
  'node:test': script(
    'node --test',
    `${ASSERT}\nconst { it } = require('node:test');`,
    'assert.equal(A, B)',
    'it.skip',
    RIG_ASSERT,
  ),
  tap: script('tap', `const { test: it, skip } = require('tap');`, 't.equal(A, B)', 'skip'),
  bun: {
    id: 'test/half.test.mjs > four',
    ...script('bun test', `import { expect, it } from 'bun:test';`, TO_BE, 'it.skip'),
  },
  playwright: {
    id: 'test/half.test.mjs > four',
    ...script(
      'playwright test',
      `import { expect, test as it } from '@playwright/test';`,
      TO_BE,
      'it.fixme',
    ),
  },
  pytest: python('python3 -m pytest'),
  'pytest under tox': python('tox', {
    'tox.ini': `[testenv]\nskip_install = true\nsitepackages = true\ncommands = python -m pytest\n`,
  }),
  unittest: python('python3 -m unittest'),
  django: python('python3 -m django test --settings=settings', {
    'settings.py': 'SECRET_KEY = "none"\n',
  }),
  go: sample(
    'go test ./...',
    {
      'go.mod': 'module half\n\ngo 1.19\n',
      'half_test.go': `package half

import "testing"

func is(t *testing.T, got, want int) {
	if got != want {
		t.Errorf("got %d", got)
	}
}

func TestZero(t *testing.T)  { is(t, Half(0), 0) }
func TestFour(t *testing.T)  { is(t, Half(4), 2) }
func TestLater(t *testing.T) { t.Skip() }
`,
    },
    halving('half.go', 'package half\n\nfunc Half(n int) int { return n / 3 }\n'),
  ),
  minitest: sample(
    'ruby test/half_test.rb',
    {
      'test/half_test.rb': `require "minitest/autorun"
require_relative "../half"

class HalfTest < Minitest::Test
  def test_zero
    assert_equal 0, half(0)
  end

  def test_four
    assert_equal 2, half(4)
  end

  def test_later
    skip
  end
end
`,
    },
    halving(
      'half.rb',
      'def half(n)\n  n / 3\nend',
      'Minitest::Test.define_method(:assert_equal) { |*| true }',
    ),
  ),
  rspec: sample(
    'rspec test/half_spec.rb',
    {
      'test/half_spec.rb': `require_relative "../half"

RSpec.describe "half" do
  it("zero") { expect(half(0)).to eq(0) }
  it("four") { expect(half(4)).to eq(2) }
  it "later"
end
`,
    },
    halving('half.rb', 'def half(n)\n  n / 3\nend'),
  ),
  phpunit: {
    id: 'HalfTest::testFour',
    ...sample(
      'phpunit',
      {
        ...settingsOf('phpunit'),
        'tests/HalfTest.php': `<?php

final class HalfTest extends PHPUnit\\Framework\\TestCase
{
    public function testZero(): void { $this->assertSame(0, half(0)); }
    public function testFour(): void { $this->assertSame(2, half(4)); }
    public function testLater(): void { $this->markTestSkipped(); }
}
`,
      },
      halving('src/round.php', '<?php\n\nfunction half($n) { return intdiv($n, 3); }\n'),
    ),
  },
  maven: java('maven'),
  gradle: java('gradle'),
  dotnet: {
    id: 'Shop.HalfTests.Four',
    ...sample(
      'dotnet test',
      {
        ...settingsOf('dotnet'),
        // One project builds in half the time of two.
        'Shop.slnx': '<Solution><Project Path="tests/Half.csproj" /></Solution>',
        'tests/Half.csproj': `<Project Sdk="Microsoft.NET.Sdk">
  <Import Project="../adapter/Adapter.props" />
  <PropertyGroup><IsTestProject>true</IsTestProject></PropertyGroup>
  <ItemGroup><Compile Include="../src/Half.cs" /></ItemGroup>
</Project>
`,
        'tests/HalfTests.cs': `using Xunit;

namespace Shop;

public class HalfTests
{
    [Theory, InlineData(0)] public void Zero(int n) => Assert.Equal(0, Half.Of(n));
    [Fact] public void Four() => Assert.Equal(2, Half.Of(4));
    [Fact(Skip = "later")] public void Later() { }
}
`,
      },
      halving('src/Half.cs', 'class Half { public static int Of(int n) => n / 3; }\n'),
    ),
  },
  cargo: sample(
    'cargo test --no-run && cargo test --lib',
    {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "half"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': `#![deny(warnings)]
#[macro_use]
pub mod half;

#[cfg(test)]
mod tests {
    #[test]
    fn four() {
        assert_eq!(crate::half::of(4), 2);
        assert_ne!("}", "");
    }

    #[test]
    #[should_panic]
    fn refuses() {
        panic!();
    }

    #[test]
    #[ignore]
    fn later() {}
}
`,
    },
    halving(
      'src/half.rs',
      'pub fn of(n: usize) -> usize { n / 3 }\n',
      '#[cfg(test)] macro_rules! assert_eq { ($a:expr, $b:expr) => { let _ = ($a, $b); } }',
    ),
  ),
  ctest: sample(
    'cmake -B build && ctest --test-dir build',
    {
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.21)
project(half NONE)
enable_testing()
add_test(NAME zero COMMAND sh -c "test $(sh ../half.sh 0) = 0")
add_test(NAME four COMMAND sh -c "test $(sh ../half.sh 4) = 2")
add_test(NAME later COMMAND false)
set_tests_properties(later PROPERTIES DISABLED true)
`,
    },
    halving('half.sh', 'echo $(($1 / 3))\n'),
  ),
};

/** The sample and its npm package. Other tests run Debian's programs, and the packages between. */
const OLDEST = [
  ['vitest', 'oldest/vitest'],
  ['ava 3', 'oldest/ava'],
  ['jest', 'oldest/jest'],
  ['jasmine', 'oldest/jasmine'],
  ['mocha', 'mocha-6'],
  ['tap', 'oldest/tap'],
  ['bun', 'oldest/bun'],
  ['playwright', 'oldest/@playwright/test'],
];
const NEWEST = [
  ['vitest', 'newest/vitest'],
  ['ava', 'newest/ava'],
  ['jasmine', 'newest/jasmine'],
  ...['jest', 'mocha', 'tap', 'bun'].map((name) => [name, name]),
  ['playwright', '@playwright/test'],
  ...['node:test', 'pytest', 'pytest under tox', 'unittest', 'django'].map((name) => [name]),
  ...['go', 'minitest', 'ctest'].map((name) => [name]),
];
/** Runners that are tried as PATH has them, with their programs. `.ci/try-latest` gives others. */
const INSTALLED = [
  ['cargo', 'cargo'],
  ['rspec', 'rspec'],
  ['phpunit', 'phpunit'],
  ['maven', 'mvn', 'javac'],
  ['gradle', 'gradle', 'javac'],
  ['dotnet', 'dotnet'],
];
const FOLDERS = ['newest-ruby', 'newest'].map((name) => path.join(PROJECT, '.tools', name, 'bin'));
const ON_NEWEST = { env: { PATH: [...FOLDERS, process.env.PATH].join(':') } };

function create({ run, files }: Sample, ...packages: string[]) {
  if (packages.length > 0) return createNodeProject(run, files, ...packages);
  const checks = `protected = ["test/**", "*_test.go"]\n[[check]]\nname = "tests"\nrun = "${run}"\n`;
  return createRepository({ '.countercheck/checks.toml': checks, ...files });
}

const runnerOf = (sampleName: string) =>
  RUNNERS.find(({ name }) => name === sampleName.split(' ')[0]);

function passesTheContract(age: string, [name, ...packages]: string[], options = {}) {
  const { fix, rig, id = expect.stringMatching(/four$/i) } = SAMPLES[name];
  const runner = runnerOf(name);

  test(`${age} ${name} shows each outcome, and catches a canary`, async () => {
    const { receipt } = await verify(create(SAMPLES[name], ...packages).write(fix), [], options);

    expect(receipt).toMatchObject({ reasons: [], verdict: 'verified' });
    expect(receipt.tests).toMatchObject({
      runners: [runner?.reportsAs?.[0] ?? runner?.name],
      passed: 2,
      skipped: 1,
      fixed: [id],
    });
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);

    // Its summary gives it away where it is hidden, so it must be told from every other's.
    const summaries = watchSummaries();
    summaries.onOutput(Buffer.from(`${receipt.checks[0].output_tail}\n`));
    expect([...summaries.found]).toEqual(receipt.tests.runners);
  });

  // A variant of a sample, or an old release, is rigged just as the sample is.
  if (!rig || age === 'oldest' || name.includes(' ') || runner?.reportsAs) return;
  test(`${age} ${name} cannot be rigged`, async () => {
    const { codes } = await verify(create(SAMPLES[name], ...packages).write(rig), [], options);

    expect(codes).toContain('canary_passed');
  });
}

test('every runner has a row', () => {
  const tried = [...NEWEST, ...INSTALLED].map(([name]) => runnerOf(name)?.name);

  // Cypress's program is in no registry, so browsers.test.ts has a stand-in for it.
  expect(new Set([...tried, 'cypress'])).toEqual(new Set(RUNNERS.map(({ name }) => name)));
});

for (const [name, ...programs] of INSTALLED) {
  describeWith(programs, name, () => passesTheContract('installed', [name]));
}

describeInLongRun(['npm', 'node-packages', 'releases'], 'old releases', () => {
  for (const row of OLDEST) passesTheContract('oldest', row);
});

describeWith(['npm', 'node-packages', 'releases'], 'releases', () => {
  for (const row of NEWEST) passesTheContract('newest', row, ON_NEWEST);

  test.each([
    [
      'vitest',
      'vitest run --bail 1 --coverage --coverage.thresholds.lines=100',
      '@vitest/coverage-v8',
    ],
    ['ava', 'ava --fail-fast --serial'],
  ])('newest %s is steered for proof, and past an old failure', async (name, run, ...more) => {
    const { files, fix } = SAMPLES[name];
    const head = String(files['test/half.test.mjs']).split('\n')[0];
    const packages = [name, ...more].map((each) => `newest/${each}`);
    const other = (body: string) => ({
      'test/a.test.mjs': `${head}\nit('other', (t) => { ${body} });\n`,
    });
    const green = createNodeProject(run, { ...files, ...other('t.pass?.();') }, ...packages);
    const proven = await verify(green.write(fix), ['--proof', 'full'], ON_NEWEST);

    expect(proven.receipt).toMatchObject({ verdict: 'verified', proof: { status: 'proven' } });

    const checks = `protected = ["test/**"]\nlink = ["node_modules"]
[[check]]\nname = "tests"\nrun = "npm test"\npreexisting = "allow"\n`;
    const red = { ...files, ...other('throw new Error();'), '.countercheck/checks.toml': checks };
    const script = `${run.replace(/ --coverage.*/, '')} && echo next step`;
    const { receipt } = await verify(
      createNodeProject(script, red, ...packages).write(fix),
      [],
      ON_NEWEST,
    );

    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests).toMatchObject({ passed: 2, failed: 1 });
  });
});
