import { describe, expect, test } from '@jest/globals';
import { LANGUAGES } from '../../src/languages/table.js';
import { matchAny } from '../../src/lib/globs.js';
import { possibleCommands } from '../../src/lib/shell.js';
import { ci, npm, runs, start } from '../support/starter.js';

interface Sample {
  /** The smallest project with a test, but for that test. */
  files: Record<string, string>;
  test: [path: string, text: string];
  source: string;
  /** A test command of its CI, whose last word a guess would lack. */
  stated: string;
}

const SAMPLES: Record<string, Sample> = {
  javascript: {
    files: npm({ test: 'jest' }, { devDependencies: { jest: '*' } }),
    test: ['src/a.test.js', ''],
    source: 'src/a.js',
    stated: 'npx jest --runInBand',
  },
  python: {
    files: { 'pyproject.toml': '' },
    test: ['test_a.py', 'def test_a(): pass'],
    source: 'a.py',
    stated: 'pytest --strict-markers',
  },
  go: {
    files: { 'go.mod': '' },
    test: ['a_test.go', ''],
    source: 'a.go',
    stated: 'go test ./... -race',
  },
  rust: {
    files: { 'Cargo.toml': '[package]' },
    test: ['tests/a.rs', ''],
    source: 'src/lib.rs',
    stated: 'cargo test --all-features',
  },
  ruby: {
    files: { Gemfile: '' },
    test: ['spec/a_spec.rb', ''],
    source: 'lib/a.rb',
    stated: 'bundle exec rspec --warnings',
  },
  php: {
    files: { 'composer.json': '{}', 'phpunit.xml': '' },
    test: ['tests/ATest.php', ''],
    source: 'src/A.php',
    stated: 'vendor/bin/phpunit --fail-on-warning',
  },
  cmake: {
    files: { 'CMakeLists.txt': 'enable_testing()' },
    test: ['a_test.c', ''],
    source: 'a.c',
    stated: 'ctest --schedule-random',
  },
  jvm: {
    files: { 'pom.xml': '' },
    test: ['src/test/java/ATest.java', ''],
    source: 'src/main/java/A.java',
    stated: 'mvn verify -Pstrict',
  },
  dotnet: {
    files: { 'A.sln': '"A.csproj"', 'A.csproj': '<PackageReference Include="xunit" />' },
    test: ['ATests.cs', '[Fact]'],
    source: 'A.cs',
    stated: 'dotnet test --blame',
  },
};

describe.each(LANGUAGES)('a project in $name', ({ name, runners }) => {
  const {
    files,
    test: [testPath, testText],
    source,
    stated,
  } = SAMPLES[name];
  const project = { ...files, [testPath]: testText, [source]: '' };
  const startsRunner = (run: string) =>
    possibleCommands(run).some((each) => runners.some(({ command }) => command.test(each)));

  test('gets one check, which has no network', () => {
    const { check } = start(project);
    expect(check).toHaveLength(1);
    expect(check[0].network).toBe(false);
  });

  test('has its test protected, and not its source or manifest', () => {
    expect(Object.keys(project).filter(matchAny(start(project).protected))).toEqual([testPath]);
  });

  test("is tested as its CI says, by one of the language's runners", () => {
    const commands = runs(start({ ...project, ...ci(stated) }).check);
    expect(commands).toEqual([expect.stringContaining(stated.split(' ').at(-1))]);
    expect(startsRunner(commands[0])).toBe(true);
  });

  test.each([
    ['api', ['api']],
    ['examples/api', []],
  ])('in the folder %s has checks in %j', (folder, expected) => {
    const moved = Object.entries(project).map(([path, text]) => [`${folder}/${path}`, text]);
    expect(start(Object.fromEntries(moved)).check.map(({ cwd }) => cwd)).toEqual(expected);
  });
});

test('each ecosystem has a rank of its own, so the order of checks is fixed', () => {
  const ranks = LANGUAGES.flatMap(({ project }) => project.ecosystems.map(({ rank }) => rank));
  expect(ranks).toEqual([...new Set(ranks)]);
});
