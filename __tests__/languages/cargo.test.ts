import { describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { plantCargoCanary } from '../../src/languages/rust/canary.js';
import { cli, verify } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const manifest = (name: string, more = '') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;

const project = (run: string, files: Record<string, string>) =>
  createRepository({
    '.countercheck/checks.toml': `protected = ["tests/**"]\n[[check]]\nname = "tests"\nrun = "${run}"\n`,
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': manifest('shop'),
    ...files,
  });

const library = (value: number, macro = '') => `#![deny(warnings)]
${macro}
pub const SUM: u32 = ${value};

#[cfg(test)]
mod tests {
    #[test]
    fn sum() {
        assert_eq!(super::SUM, 4);
        assert_ne!("}", "");
        assert!(super::SUM > 0);
    }

    #[test]
    #[should_panic]
    fn refuses() {
        panic!();
    }
}
`;

describeWith(['cargo'], 'cargo test', () => {
  const WORKSPACE = {
    'Cargo.toml': manifest(
      'shop',
      '[workspace]\nmembers = ["tax"]\n[[test]]\nname = "own"\nharness = false\n',
    ),
    'src/lib.rs': `mod cart;\n#[test] fn same() {
      println!("\\ntest ghost ... FAILED");
      assert!(std::process::Command::new("sh").args(["-c", ": >> /dev/stderr"]).status().unwrap().success());
    }`,
    'src/cart.rs':
      '#[test] #[ignore = "slow"] fn later() {}\n#[test] fn total() { assert_eq!(1, 2); }',
    'tests/own.rs': 'fn main() {}',
    'tests/same.rs': '#[test] fn same() { panic!("no"); }',
    'tax/Cargo.toml': manifest('tax'),
    'tax/src/lib.rs':
      '/// ```\n/// assert!(false);\n/// ```\npub fn rate() {}\n#[test] fn same() {}',
  };
  const FAILING = [
    'src/lib.rs::cart::total',
    'tax/src/lib.rs - rate (doctest)',
    'tests/same.rs::same',
  ];

  test('reads a workspace in quiet mode, and still prints dots', async () => {
    const repo = project('cargo test -q --workspace --no-fail-fast -- --test-threads=1', WORKSPACE);
    const { receipt } = await verify(repo.write({ 'README.md': 'new' }));

    expect(receipt.tests).toMatchObject({ runners: ['cargo'], passed: 3, failed: 3, skipped: 1 });
    expect(receipt.tests.still_failing.toSorted()).toEqual(FAILING);
    expect(receipt.tests.failures).toContainEqual(
      expect.objectContaining({ id: FAILING[0], file: 'src/cart.rs', line: 2 }),
    );
    expect(receipt.checks[0].output_tail).toContain('running 1 test\nsame --- FAILED\n');
    expect(receipt.checks[0].output_tail).not.toMatch(/Running|Doc-tests|"reason"/);
  }, 180_000);

  test('is not misled by prints, colours or separate streams', async () => {
    const flags = '--nocapture --test-threads=1 --color always';
    const repo = project(
      `cargo test --workspace --no-fail-fast -- ${flags} 2>/dev/null`,
      WORKSPACE,
    );
    const { receipt } = await verify(repo.write({ 'README.md': 'new' }));

    expect(receipt.tests).toMatchObject({ passed: 3, failed: 3, skipped: 1 });
    expect(receipt.tests.still_failing.toSorted()).toEqual(FAILING);
  }, 180_000);

  describe('a narrowed run', () => {
    const passing = (name: string) => `#[test]\nfn ${name}() { assert_eq!(2 + 2, 4); }\n`;
    const narrowing = (run: string, files: Record<string, string>) =>
      project(run, {
        ...oneCheck(run, '', 'protected = ["**/tests/**"]\nnarrow = true'),
        'src/lib.rs': '',
        ...files,
      });
    const canaryRun = (receipt) => receipt.checks.find(({ stage }) => stage === 'canary');

    test.each([
      ['tests/old.rs', 'Running tests/old.rs'],
      ['src/lib.rs', 'Running unittests src/lib.rs'],
    ])('builds only the program of a canary in %s', async (file, line) => {
      const repo = narrowing('cargo test', { [file]: passing('old'), 'tests/empty.rs': '' });
      const { receipt } = await verify(repo.write({ 'tests/new.rs': passing('new') }));

      expect(receipt.verdict).toBe('verified');
      expect(canaryRun(receipt).output_tail.match(/(Running|Doc-tests) [^(\n]*[^ (\n]/g)).toEqual([
        line,
      ]);
    });

    test('builds no test program to try a broken doctest again', async () => {
      const documented = (value: number) =>
        `/// \`\`\`\n/// assert_eq!(shop::rate(), 1);\n/// \`\`\`\npub fn rate() -> u32 { ${value} }\n`;
      const logs = tempFolder();
      const repo = project('', {
        ...oneCheck(`cargo test > ${logs}/last 2>&1`, `writes = ["${logs}"]`),
        'src/lib.rs': documented(1),
        'tests/old.rs': passing('old'),
      });
      const { receipt } = await verify(repo.write({ 'src/lib.rs': documented(2) }));
      const lastRun = readFileSync(`${logs}/last`, 'utf8');

      expect(receipt.verdict).toBe('failed');
      expect(lastRun.match(/^ *(Running|Doc-tests) /gm)?.map((word) => word.trim())).toEqual([
        'Doc-tests',
      ]);
      expect(lastRun).toContain('1 failed');
    });

    test.each([
      ['alone', '', 0],
      ['beside an ignored test', '#[test] #[ignore] fn later() {}\n', 1],
    ])('a stored baseline stands with an ignored doctest %s', async (_, more, reruns) => {
      const library = `/// \`\`\`ignore\n/// a\n/// \`\`\`\npub fn idle() {}\n${more}`;
      const repo = narrowing('cargo test', {
        'src/lib.rs': library,
        'tests/old.rs': passing('old'),
      });
      await verify(repo.write({ 'src/lib.rs': `${library}// Shop.\n` }));
      const { receipt } = await verify(repo);
      const { stderr } = await cli(repo, ['verify', '--proof', 'none']);
      const isStored = receipt.sandbox.backend !== 'none';

      expect(receipt.stages.find(({ name }) => name === 'baseline').status).toBe(
        isStored ? 'reused' : 'run',
      );
      expect(stderr.match(/^running "c" on the base/gm) ?? []).toHaveLength(isStored ? reruns : 1);
    });

    test('still finds a macro that only the new file shadows', async () => {
      const shadow = 'macro_rules! assert_eq { ($($all:tt)*) => {}; }\n';
      const repo = narrowing('cargo test', { 'tests/old.rs': passing('old') });
      const { receipt } = await verify(repo.write({ 'tests/new.rs': shadow + passing('new') }));

      expect(receipt.canaries).toMatchObject([{ status: 'passed', files: ['tests/new.rs'] }]);
    });

    test.each([
      [
        'is a module of another',
        'cargo test',
        {
          'Cargo.toml': manifest('shop', 'autotests = false\n[[test]]\nname = "all"\n'),
          'tests/all.rs': 'mod old;\n',
          'tests/old.rs': passing('old'),
        },
      ],
      [
        'belongs to a later command',
        'cargo test && cargo test -p tax',
        {
          'Cargo.toml': manifest('shop', '[workspace]\nmembers = ["tax"]\n'),
          'tax/Cargo.toml': manifest('tax'),
          'tax/src/lib.rs': '',
          'tax/tests/old.rs': passing('old'),
        },
      ],
    ])('reaches a canary whose file %s', async (_, run, files) => {
      const { receipt } = await verify(narrowing(run, files).write({ 'src/lib.rs': '// Shop.\n' }));

      expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
    });
  });

  test('fails a change that exits before its tests have run', async () => {
    const repo = project('cargo test --lib', { 'src/lib.rs': library(3) });
    const exit = '#[test] fn a() { std::process::exit(0); }';
    const { receipt } = await verify(repo.write({ 'src/lib.rs': library(3, exit) }));

    expect(receipt.verdict).toBe('failed');
  }, 180_000);
});

test('a Rust canary goes inside the test module, and never beside doctests alone', async () => {
  const plant = (source: string, id: string) =>
    plantCargoCanary({ path: 'src/lib.rs', source, tests: [id], randomWord: () => 'word' });
  const generated = '#[cfg(test)]\nmod tests {\n    cases!(one, r#"}"#);\n}\nfn after() {}\n';
  expect((await plant(generated, 'src/lib.rs::tests::one'))?.source).toMatch(
    /"#\);\n\n {4}#\[test\]\n {4}fn yields_word\(\) \{\n.*\n {4}\}\n\}\nfn after/,
  );
  expect(await plant('pub fn f() {}\n', 'src/lib.rs - f (doctest)')).toBeNull();
});
